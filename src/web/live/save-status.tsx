import { Link } from 'wouter';
import type { Workspace } from '../../client';
import { taskHref } from '../shell/addresses';
import { Button } from '../ui/button';
import { keepDraft, useDraft, useFromDrafts } from '../ui/drafts';
import { Popover } from '../ui/popover';
import { isUnsettled, refusedKey, type RefusedText, subjectOf, typedFor } from './hand-back';
import { useLive } from './workspace';

const CONNECTION = { connecting: 'Connecting…', live: 'Live', offline: 'Offline', ended: 'Offline' };

/** Whether the page is current, and what has yet to be saved. */
export function SaveStatus({ workspace }: { workspace: Workspace }) {
  const status = useLive(workspace, () => workspace.status);
  const unsaved = useLive(workspace, () => workspace.unsaved);
  return (
    <>
      {(status === 'offline' ? unsaved.length > 0 : unsaved.some(({ isLate }) => isLate)) && (
        <Popover className="pill warning" face={`${unsaved.length} unsaved`}>
          {() => (
            <div className="unsaved">
              <small>
                {unsaved.every(({ isKept }) => isKept)
                  ? 'These are kept in this browser, and sent as soon as the server answers.'
                  : 'These are sent as soon as the server answers. Keep this tab open until then.'}
              </small>
              {unsaved.map(({ write }) => (
                <div key={write.id}>
                  <strong>{subjectOf(workspace, write)}</strong>
                  <p className="clip muted" dir="auto">
                    {typedFor(workspace, write)?.text}
                  </p>
                </div>
              ))}
            </div>
          )}
        </Popover>
      )}
      <span className={`connection ${status}`} role="status">
        <span className="dot" />
        <span>
          {CONNECTION[status]}
          {status === 'offline' && <span className="wide-only">. Reconnecting…</span>}
        </span>
      </span>
    </>
  );
}

/** Text that the service refused. It stays here also when its field has gone, with the task or with the right to edit it. */
export function RefusedTexts({ guildId }: { guildId: string }) {
  const [kept = [], setKept] = useDraft<RefusedText[]>(refusedKey(guildId));
  const count = useFromDrafts(() => kept.filter(isUnsettled).length);
  if (count === 0) return null;

  function discard({ id, field }: RefusedText) {
    if (field) keepDraft(field, undefined);
    setKept(kept.filter((other) => other.id !== id));
  }

  return (
    <Popover className="pill danger" face={`Not saved: ${count}`}>
      {(close) => (
        <div className="unsaved">
          {kept.filter(isUnsettled).map((refused) => (
            <div key={refused.id}>
              <strong>{refused.subject}</strong>
              <p className="muted">{refused.problem}</p>
              <textarea className="input" aria-label="Your text" dir="auto" readOnly value={refused.text} />
              <div className="form-actions">
                {refused.taskId && (
                  <Link className="button plain" href={taskHref(guildId, refused.taskId)} onClick={close}>
                    Open the task
                  </Link>
                )}
                <Button onClick={() => discard(refused)}>Discard</Button>
              </div>
            </div>
          ))}
        </div>
      )}
    </Popover>
  );
}
