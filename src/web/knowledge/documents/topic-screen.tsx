import { BookText, Pencil, SearchX, Trash2 } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { IconButton } from '../../ui/button';
import { counted } from '../../ui/counted';
import { DialogButton } from '../../ui/dialog';
import { Empty } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { attempt } from '../parts';
import { DocumentList } from './document-list';
import { useLibrary } from './library';
import { NewDocument } from './new-document';
import { CHANGE_TOPIC } from './operations';
import { TopicForm } from './topic-form';

export function TopicScreen({ id }: { id: string }) {
  const { workspace, can, documentsIn, documentHref, save } = useLibrary();
  const [, navigate] = useLocation();
  const topic = workspace.topics.get(id);
  if (!topic)
    return (
      <Empty icon={SearchX} title="This topic is in the bin or deleted, or you may not see it">
        <Link href={`${documentHref()}?bin`}>Look in the bin</Link>
      </Empty>
    );
  const documents = documentsIn(id);

  async function moveToBin(name: string) {
    const setInBin = (inBin: boolean) => save(CHANGE_TOPIC, { id, input: { inBin } });
    await setInBin(true);
    navigate(documentHref());
    toast(`“${name}” is in the bin, with its documents.`, { undo: () => attempt(setInBin(false)) });
  }

  return (
    <div className="knowledge-page">
      <header className="row wrap">
        <div className="grow page-name">
          <h2 dir="auto">{topic.name}</h2>
          <small>
            {[counted(documents.length, 'document'), workspace.projects.get(topic.projectId)?.name]
              .filter(Boolean)
              .join(' · ')}
          </small>
        </div>
        {can('MANAGE_TOPICS', topic.projectId) && (
          <>
            <DialogButton iconOnly icon={Pencil} label="Rename or move the topic">
              {(close) => <TopicForm topic={topic} close={close} />}
            </DialogButton>
            <IconButton
              icon={Trash2}
              label="Move the topic to the bin"
              onClick={() => attempt(moveToBin(topic.name))}
            />
          </>
        )}
        <NewDocument topic={topic} />
      </header>
      {documents.length > 0 ? (
        <DocumentList documents={documents} />
      ) : (
        <Empty icon={BookText} title="No documents in this topic yet" />
      )}
    </div>
  );
}
