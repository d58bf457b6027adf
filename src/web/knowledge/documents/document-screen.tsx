import { SearchX, Trash2 } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Link } from 'wouter';
import type { Document } from '../../../client';
import { graphql } from '../../../client/graphql';
import { useRead } from '../../api/use-read';
import { known, LabelChip } from '../../board/marks';
import { useChangeCount } from '../../live/workspace';
import { useQueryParam } from '../../shell/use-query-param';
import { Button } from '../../ui/button';
import { Empty, Failure, Loaded, Loading } from '../../ui/states';
import { attempt } from '../parts';
import { DocumentBar, type View } from './document-bar';
import { History } from './history';
import { useLibrary } from './library';
import { CHANGE_DOCUMENT } from './operations';
import { Rendered } from './rendered';
import { saveStateOf, SaveTrouble } from './save-state';
import { useEditing } from './use-editing';

const Writing = lazy(() => import('./editor/writing'));

const ABSENT = graphql(`
  query AbsentDocument($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      document(id: $id) {
        title
        inBin
        projectId
      }
    }
  }
`);

/** For a document that the live copy does not hold. */
function Absent({ id }: { id: string }) {
  const { guild, can, documentHref, save } = useLibrary();
  const revision = useChangeCount(({ entityId, type }) => entityId === id || type === 'topic.deleted');
  return (
    <Loaded of={useRead(ABSENT, { guildId: guild.id, id }, revision)}>
      {(data) => {
        const found = data.guild?.document;
        return found?.inBin ? (
          <Empty icon={Trash2} title={found.title}>
            <p>This document is in the bin.</p>
            {can('MANAGE_DOCUMENTS', found.projectId) && (
              <Button onClick={() => attempt(save(CHANGE_DOCUMENT, { id, input: { inBin: false } }))}>
                Restore
              </Button>
            )}
          </Empty>
        ) : (
          <Empty
            icon={SearchX}
            title={
              found
                ? 'This document is not available just now'
                : 'This document was deleted, or you may not see it'
            }
          >
            {found && <p>Its project may be in the bin.</p>}
            <Link href={documentHref()}>All documents</Link>
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Byline({ creatorId, updatedAt, labelIds }: Document) {
  const { workspace, dates } = useLibrary();
  return (
    <div className="row wrap byline">
      <small>
        Begun by {workspace.members.get(creatorId)?.name ?? 'a former member'} · Updated{' '}
        {dates.full(updatedAt)}
      </small>
      {known(labelIds, workspace.labels).map((label) => (
        <LabelChip key={label.id} {...label} />
      ))}
    </div>
  );
}

export function DocumentScreen({ id }: { id: string }) {
  const { workspace, guild, can } = useLibrary();
  const document = workspace.documents.get(id);
  const { editing, state } = useEditing(guild.id, id, document?.version);
  const asked = useQueryParam('view');
  if (!document)
    return (
      <div className="knowledge-page">
        <Absent id={id} />
        <SaveTrouble {...{ editing, state }} obstacle="Copy them from here." />
      </div>
    );

  const mayEdit = can('MANAGE_DOCUMENTS', document.projectId);
  const view: View = asked === 'history' || (asked === 'edit' && mayEdit) ? asked : 'read';
  const { mine, error } = state;

  function tick(content: string) {
    editing.type({ content });
    editing.saveNow();
  }

  function body() {
    if (document && view === 'history') return <History document={document} />;
    if (!document || !mine)
      return error ? <Failure error={error} retry={() => editing.sync()} /> : <Loading />;
    if (view === 'edit')
      return (
        <Suspense fallback={<Loading />}>
          <Writing id={id} editing={editing} texts={mine} />
        </Suspense>
      );
    return (
      <article className="paper">
        <h2 className="paper-title" dir="auto">
          {mine.title.trim() || document.title}
        </h2>
        <Byline {...document} />
        <Rendered text={mine.content} hasContents onText={mayEdit ? tick : undefined} />
      </article>
    );
  }

  const saveState = saveStateOf(state);
  return (
    <>
      <DocumentBar
        {...{ document, view, mayEdit }}
        saveState={view === 'edit' || saveState !== 'Saved' ? saveState : undefined}
      />
      {body()}
      <div className="save-trouble">
        <SaveTrouble
          {...{ editing, state }}
          obstacle={mayEdit ? undefined : 'You may no longer edit this document.'}
        />
      </div>
    </>
  );
}
