import { BookText, FileText, Trash2 } from 'lucide-react';
import { graphql } from '../../../client/graphql';
import { useChangeCount } from '../../live/workspace';
import { Button } from '../../ui/button';
import { ConfirmButton } from '../../ui/dialog';
import { Empty, Loaded } from '../../ui/states';
import { attempt, Stepwise } from '../parts';
import { usePages } from '../../work/use-pages';
import { useLibrary } from './library';
import { CHANGE_DOCUMENT, CHANGE_TOPIC, DELETE_DOCUMENT, DELETE_TOPIC } from './operations';

const BINNED_DOCUMENTS = graphql(`
  query BinnedDocuments($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      list: documents(bin: ONLY, after: $after) {
        nodes {
          id
          name: title
          projectId
          deleteAt
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const BINNED_TOPICS = graphql(`
  query BinnedTopics($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      list: topics(bin: ONLY, after: $after) {
        nodes {
          id
          name
          projectId
          deleteAt
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

interface Binned {
  id: string;
  name: string;
  projectId: string;
  deleteAt: string | null;
  isTopic?: boolean;
}

function BinnedRow({ id, name, projectId, deleteAt, isTopic }: Binned) {
  const { can, dates, save } = useLibrary();
  const Icon = isTopic ? BookText : FileText;
  const back = { id, input: { inBin: false } };
  return (
    <li>
      <Icon aria-hidden className="muted" />
      <div className="grow">
        <strong dir="auto">{name}</strong>
        <small>
          {isTopic ? 'Topic' : 'Document'}
          {deleteAt && ` · Deleted for good on ${dates.day(deleteAt)}`}
        </small>
      </div>
      {can(isTopic ? 'MANAGE_TOPICS' : 'MANAGE_DOCUMENTS', projectId) && (
        <>
          <Button
            aria-label={`Restore ${name}`}
            onClick={() => attempt(isTopic ? save(CHANGE_TOPIC, back) : save(CHANGE_DOCUMENT, back))}
          >
            Restore
          </Button>
          <ConfirmButton
            iconOnly
            icon={Trash2}
            label={`Delete ${name}`}
            confirm="Delete for good"
            onConfirm={() => (isTopic ? save(DELETE_TOPIC, { id }) : save(DELETE_DOCUMENT, { id }))}
          >
            {isTopic ? 'Its documents go with it.' : 'Its revisions and images go with it.'} This cannot be
            undone.
          </ConfirmButton>
        </>
      )}
    </li>
  );
}

export function Bin() {
  const guildId = useLibrary().guild.id;
  const revision = useChangeCount(
    ({ type, fields }) =>
      /^(topic|document)\./.test(type) && !fields.some(({ field }) => field === 'content'),
  );
  const topics = usePages(BINNED_TOPICS, { guildId }, revision, Infinity);
  const documents = usePages(BINNED_DOCUMENTS, { guildId }, revision, Infinity);
  const list = (items: Binned[]) =>
    items.length === 0 ? (
      <Empty icon={Trash2} title="The bin is empty" />
    ) : (
      <Stepwise items={items}>
        {(shown) => (
          <ul className="list">
            {shown.map((item) => (
              <BinnedRow key={item.id} {...item} />
            ))}
          </ul>
        )}
      </Stepwise>
    );
  return (
    <div className="knowledge-page">
      <header className="page-name">
        <h2>Bin</h2>
        <small>Restoring a topic brings its documents back too.</small>
      </header>
      <Loaded of={topics}>
        {(binned) => (
          <Loaded of={documents}>
            {(rest) => list([...binned.map((topic) => ({ ...topic, isTopic: true })), ...rest])}
          </Loaded>
        )}
      </Loaded>
    </div>
  );
}
