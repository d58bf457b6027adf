import { FileText, Globe } from 'lucide-react';
import { Link } from 'wouter';
import type { Document } from '../../../client';
import { known, LabelChip } from '../../board/marks';
import { readDraft, useFromDrafts } from '../../ui/drafts';
import { Stepwise } from '../parts';
import { draftKey } from './editing';
import { useLibrary } from './library';

function DocumentRow({ document, snippet }: { document: Document; snippet?: string }) {
  const { workspace, dates, documentHref } = useLibrary();
  const { id, title, topicId, projectId, labelIds, isPublic, updatedAt } = document;
  const isUnsaved = useFromDrafts(() => !!readDraft(draftKey(id)));
  const place = workspace.topics.get(topicId ?? '') ?? workspace.projects.get(projectId);
  return (
    <li>
      <FileText aria-hidden className="muted" />
      <div className="grow">
        <Link className="row-link" href={documentHref(id)} dir="auto">
          {title}
        </Link>
        <small>
          {snippet ?? [place?.name, `Updated ${dates.full(updatedAt)}`].filter(Boolean).join(' · ')}
        </small>
      </div>
      {known(labelIds, workspace.labels).map((label) => (
        <LabelChip key={label.id} {...label} />
      ))}
      {isUnsaved && <span className="chip warning">Unsaved changes</span>}
      {isPublic && (
        <span className="chip success">
          <Globe aria-hidden />
          Public
        </span>
      )}
    </li>
  );
}

export const DocumentList = ({
  documents,
  snippets,
}: {
  documents: Document[];
  snippets?: Map<string, string>;
}) => (
  <Stepwise items={documents}>
    {(shown) => (
      <ul className="list document-list">
        {shown.map((document) => (
          <DocumentRow key={document.id} document={document} snippet={snippets?.get(document.id)} />
        ))}
      </ul>
    )}
  </Stepwise>
);
