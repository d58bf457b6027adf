import { BookText, FolderClosed, Sparkles } from 'lucide-react';
import { lazy } from 'react';
import type { Place } from '../shell/places';

const DocumentsPage = lazy(() => import('./documents/documents-page'));

export const KNOWLEDGE_PLACES: Place[] = [
  // The right to see documents may be held in one project only, so the page is offered to everyone.
  {
    path: 'documents',
    rest: '/:documentId?',
    name: 'Documents',
    icon: BookText,
    group: 'shared',
    Page: DocumentsPage,
  },
  { path: 'topics', rest: '/:topicId?', name: 'Topics', icon: BookText, Page: DocumentsPage },
  {
    path: 'files',
    rest: '/:folderId?',
    name: 'Files',
    icon: FolderClosed,
    group: 'shared',
    isOffered: ({ myPermissions }) => myPermissions.includes('VIEW_FILES'),
    Page: lazy(() => import('./files/files-page')),
  },
  {
    path: 'assistant',
    name: 'Assistant',
    icon: Sparkles,
    group: 'own',
    Page: lazy(() => import('./assistant/assistant-page')),
  },
];
