import { RotateCcw } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import type { Document } from '../../../client';
import { graphql } from '../../../client/graphql';
import { useAction } from '../../api/use-action';
import { useRead } from '../../api/use-read';
import { Avatar } from '../../ui/avatar';
import { Button } from '../../ui/button';
import { Choice } from '../../ui/choice';
import { Loaded, Notice } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { Differences, Words } from './differences';
import { useLibrary } from './library';
import { Rendered } from './rendered';

const REVISIONS = graphql(`
  query Revisions($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      document(id: $id) {
        revisions {
          id
          authorName
          savedAt
        }
      }
    }
  }
`);

const PAIR = graphql(`
  query RevisionPair($guildId: ID!, $id: ID!, $beforeId: ID!, $afterId: ID!) {
    guild(id: $guildId) {
      document(id: $id) {
        before: revision(id: $beforeId) {
          title
          content
        }
        after: revision(id: $afterId) {
          title
          content
        }
      }
    }
  }
`);

const RESTORE = graphql(`
  mutation RestoreRevision($guildId: ID!, $documentId: ID!, $id: ID!, $expectedVersion: Int) {
    documentRevisionRestore(
      guildId: $guildId
      documentId: $documentId
      id: $id
      expectedVersion: $expectedVersion
    ) {
      id
    }
  }
`);

const SHOWINGS = [
  { id: 'changes', name: 'What it changed' },
  { id: 'since', name: 'What has changed since' },
  { id: 'whole', name: 'As it read' },
] as const;

interface ComparisonProps {
  document: Document;
  /** None for the oldest revision, which is compared with an empty text. */
  beforeId?: string;
  afterId: string;
  isWhole: boolean;
}

function Comparison({ document: { id, version }, beforeId, afterId, isWhole }: ComparisonProps) {
  const guildId = useLibrary().guild.id;
  return (
    <Loaded of={useRead(PAIR, { guildId, id, beforeId: beforeId ?? afterId, afterId }, version)}>
      {({ guild }) => {
        const { before, after } = guild?.document ?? {};
        if (!before || !after) return <Notice>This revision is no longer kept.</Notice>;
        return (
          <>
            <h2 className="paper-title" dir="auto">
              {isWhole ? after.title : <Words before={before.title} after={after.title} />}
            </h2>
            {isWhole ? (
              <Rendered text={after.content} />
            ) : (
              <Differences before={beforeId ? before.content : ''} after={after.content} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}

export function History({ document }: { document: Document }) {
  const { guild, can, dates, documentHref, save } = useLibrary();
  const [, navigate] = useLocation();
  const reading = useRead(REVISIONS, { guildId: guild.id, id: document.id }, document.version);
  const [chosenId, setChosenId] = useState<string>();
  const [showing, setShowing] = useState<(typeof SHOWINGS)[number]['id']>('changes');
  const { run, busy, error } = useAction();

  const revisions = reading.data?.guild?.document?.revisions ?? [];
  const at = Math.max(
    0,
    revisions.findIndex(({ id }) => id === chosenId),
  );
  const [present, chosen] = [revisions[0], revisions[at]];
  const [beforeId, afterId] =
    showing === 'since' ? [chosen?.id, present?.id] : [revisions[at + 1]?.id, chosen?.id];

  async function restore(id: string) {
    await save(RESTORE, { documentId: document.id, id, expectedVersion: document.version });
    navigate(documentHref(document.id));
    toast('The revision is restored. What it replaced is in the history.');
  }

  return (
    <Loaded of={reading}>
      {() => (
        <div className="revisions">
          <ol aria-label="Revisions">
            {revisions.map(({ id, authorName, savedAt }, index) => (
              <li key={id}>
                <Button look="quiet" aria-current={index === at} onClick={() => setChosenId(id)}>
                  <span aria-hidden className="mark">
                    <Avatar name={authorName ?? '?'} />
                  </span>
                  <span className="grow">
                    <span className="clip">{dates.full(savedAt)}</span>
                    <small className="clip">
                      {authorName ?? 'Unknown author'}
                      {index === 0 && ' · Present'}
                    </small>
                  </span>
                </Button>
              </li>
            ))}
          </ol>
          <section className="paper stack" aria-label="Revision">
            <div className="row wrap">
              <Choice label="Show" options={SHOWINGS} value={showing} onChoose={setShowing} />
              {chosen && at > 0 && can('MANAGE_DOCUMENTS', document.projectId) && (
                <Button icon={RotateCcw} busy={busy} onClick={() => run(() => restore(chosen.id))}>
                  Restore this revision
                </Button>
              )}
            </div>
            {error && <Notice tone="danger">{error}</Notice>}
            {afterId && (
              <Comparison
                key={`${beforeId} ${afterId}`}
                {...{ document, beforeId, afterId }}
                isWhole={showing === 'whole'}
              />
            )}
          </section>
        </div>
      )}
    </Loaded>
  );
}
