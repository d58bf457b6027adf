import { MessageSquare } from 'lucide-react';
import { useState } from 'react';
import type { Write } from '../../../client';
import { taskField } from '../../live/field-drafts';
import { ifSaved, useLive } from '../../live/workspace';
import { useCommand } from '../../shell/commands';
import { Avatar } from '../../ui/avatar';
import { Button } from '../../ui/button';
import { keepDraft } from '../../ui/drafts';
import { Markdown } from '../../ui/markdown';
import { useBoard } from '../board-context';
import { Comment } from './comment';
import { CommentBox } from './comment-box';
import type { Details } from './details';
import { LeftBehind } from './left-behind';
import { Summary } from './summary';

interface CommentsProps {
  taskId: string;
  /** Comments can be written before the earlier ones are read. */
  details?: Details | null;
  reload: () => Promise<void>;
  showAll: () => void;
}

type NewComment = Write & { kind: 'addComment' };

export function Comments({ taskId, details, reload, showAll }: CommentsProps) {
  const { workspace, guild, people, names, can } = useBoard();
  const field = taskField(taskId, 'new comment');
  const comments = details?.comments.nodes ?? [];

  // One that is saved stays in sight until the list has been read again.
  const [saved, setSaved] = useState<NewComment[]>([]);
  const unsaved = useLive(workspace, () => workspace.unsaved).filter(
    ({ write }) => write.kind === 'addComment' && write.recordId === taskId,
  );
  const isListed = ({ input, commentCount }: NewComment) =>
    comments
      .slice(Math.max(0, comments.length - ((details?.commentCount ?? 0) - commentCount)))
      .some(({ authorId, text }) => authorId === guild.me.id && text === input.text);
  const onTheirWay = [
    ...saved.map((write) => ({ write, state: 'Sent' })),
    ...unsaved.map(({ write, isLate }) => ({
      write: write as NewComment,
      state: isLate ? 'Not sent yet' : 'Sending…',
    })),
  ].filter(({ write }) => !isListed(write));

  async function send(text: string) {
    keepDraft(field, undefined);
    const saving = ifSaved(workspace.addComment(taskId, text));
    const write = workspace.unsaved.at(-1)?.write as NewComment;
    if (!(await saving)) return;
    setSaved((others) => [...others, write]);
    await reload();
    setSaved((all) => all.filter((other) => other !== write));
  }

  const focusBox = () => document.querySelector<HTMLElement>('[aria-label="Write a comment"]')?.focus();
  useCommand({ name: 'Write a comment', icon: MessageSquare, key: 'm', run: focusBox }, can('COMMENT_TASKS'));

  return (
    <>
      {comments.length > 0 && <Summary taskId={taskId} />}
      {details?.comments.pageInfo.hasPreviousPage && <Button onClick={showAll}>Show earlier comments</Button>}
      {comments.length + onTheirWay.length > 0 && (
        <ol className="stack">
          {details &&
            comments.map((comment) => <Comment key={comment.id} {...{ comment, details, reload }} />)}
          {onTheirWay.map(({ write, state }) => (
            <li key={write.id} className="comment">
              <div className="row">
                <Avatar name={names.get(guild.me.id) ?? ''} />
                <small>{state}</small>
              </div>
              <Markdown text={write.input.text} people={people} />
            </li>
          ))}
        </ol>
      )}
      {can('COMMENT_TASKS') ? (
        <CommentBox
          label="Write a comment"
          submit="Comment"
          field={field}
          onSubmit={(text) => void send(text)}
        />
      ) : (
        <>
          {details && comments.length === 0 && <p className="muted">No comments.</p>}
          <LeftBehind taskId={taskId} field="new comment" />
        </>
      )}
    </>
  );
}
