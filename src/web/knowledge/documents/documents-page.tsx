import './documents.css';
import { useEffect, useState } from 'react';
import { useParams } from 'wouter';
import type { Workspace } from '../../../client';
import { useWorkspace } from '../../live/workspace';
import { useHeading } from '../../shell/frame';
import { useQueryParam } from '../../shell/use-query-param';
import { Loading } from '../../ui/states';
import { Bin } from './bin';
import { DocumentScreen } from './document-screen';
import { Home } from './home';
import { LibraryContext, useLibraryOf } from './library';
import { TopicScreen } from './topic-screen';
import { Tree } from './tree';

const holding = new WeakSet<Workspace>();

/** The other pages do without the list of documents, so it is read on the first visit here. */
function useHeldDocuments(): boolean {
  const workspace = useWorkspace();
  const [isHeld, setHeld] = useState(holding.has(workspace));
  useEffect(() => {
    // It fails only when the workspace has ended, which the shell explains.
    workspace.holdDocuments().then(
      () => setHeld(!!holding.add(workspace)),
      () => undefined,
    );
  }, [workspace]);
  return isHeld;
}

export default function DocumentsPage() {
  const { documentId, topicId } = useParams<{ documentId?: string; topicId?: string }>();
  const isBin = useQueryParam('bin') !== null;
  const library = useLibraryOf();
  const isHeld = useHeldDocuments();
  const { documents, topics } = library.workspace;
  useHeading(
    'Documents',
    'documents',
    documents.get(documentId ?? '')?.title ?? topics.get(topicId ?? '')?.name,
  );
  useEffect(() => void scrollTo(0, 0), [documentId, topicId, isBin]);
  if (!isHeld) return <Loading />;

  function screen() {
    if (documentId) return <DocumentScreen key={documentId} id={documentId} />;
    if (topicId) return <TopicScreen key={topicId} id={topicId} />;
    return isBin ? <Bin /> : <Home />;
  }
  return (
    <LibraryContext value={library}>
      <div className="library">
        <Tree {...{ documentId, topicId, isBin }} />
        <div className="library-screen">{screen()}</div>
      </div>
    </LibraryContext>
  );
}
