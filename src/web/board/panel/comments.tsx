import { Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { write } from '../../api/client';
import { graphql } from '../../../client/graphql';
import { Avatar } from '../../ui/avatar';
import { Button, IconButton } from '../../ui/button';
import { ConfirmButton } from '../../ui/dialog';
import { Form, type FormValues } from '../../ui/form';
import { useBoard } from '../board-context';
import type { Details, DetailsProps } from './details';
import { Summary } from './summary';

const CREATE = graphql(`
  mutation CreateComment($guildId: ID!, $taskId: ID!, $text: String!) {
    commentCreate(guildId: $guildId, taskId: $taskId, input: { text: $text }) {
      id
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateComment($guildId: ID!, $taskId: ID!, $id: ID!, $text: String!) {
    commentUpdate(guildId: $guildId, taskId: $taskId, match: { id: $id }, input: { text: $text }) {
      id
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteComment($guildId: ID!, $taskId: ID!, $id: ID!) {
    commentDelete(guildId: $guildId, taskId: $taskId, match: { id: $id }) {
      id
    }
  }
`);

function onKey(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
  // It would close the panel, and lose what was typed.
  if (event.key === 'Escape' && event.currentTarget.value !== event.currentTarget.defaultValue)
    event.stopPropagation();
}

const CommentBox = ({ label, text }: { label: string; text?: string }) => (
  <textarea
    className="input tall"
    name="text"
    dir="auto"
    aria-label={label}
    placeholder={label}
    defaultValue={text}
    autoFocus={text !== undefined}
    required
    onKeyDown={onKey}
  />
);

function Comment({
  comment,
  task,
  reload,
}: DetailsProps & { comment: Details['comments']['nodes'][number] }) {
  const { guild, dates, can } = useBoard();
  const [isEditing, setEditing] = useState(false);
  const ref = { guildId: guild.id, taskId: task.id, id: comment.id };
  const isMine = comment.authorId === guild.me.id && can('COMMENT_TASKS');
  const name = comment.author?.name ?? 'A former member';

  async function save(values: FormValues) {
    await write(UPDATE, { ...ref, text: values.text('text') });
    await reload();
    setEditing(false);
  }

  return (
    <li className="comment">
      <div className="row">
        <Avatar name={name} />
        <strong className="clip">{name}</strong>
        {comment.byAi && <span className="chip">AI</span>}
        <small className="when">
          {dates.full(comment.createdAt)}
          {comment.editedAt && ' · edited'}
        </small>
        {isMine && <IconButton icon={Pencil} label="Edit comment" onClick={() => setEditing(true)} />}
        {(isMine || can('MANAGE_PROJECTS')) && (
          <ConfirmButton
            iconOnly
            icon={Trash2}
            label="Delete comment"
            confirm="Delete"
            onConfirm={() => write(DELETE, ref).then(reload)}
          >
            This cannot be undone.
          </ConfirmButton>
        )}
      </div>
      {isEditing ? (
        <Form submit="Save" onSubmit={save} onCancel={() => setEditing(false)}>
          <CommentBox label="Your comment" text={comment.text} />
        </Form>
      ) : (
        <p className="written" dir="auto">
          {comment.text}
        </p>
      )}
    </li>
  );
}

export function Comments({ task, reload, showAll }: DetailsProps & { showAll: () => void }) {
  const { guild, names, can } = useBoard();
  const { nodes, pageInfo } = task.comments;

  const [sending, setSending] = useState<{ text: string; afterId?: string }>();
  const lastId = nodes.at(-1)?.id;

  /** Shows the comment at once. A refused one goes back into the box. */
  async function create(values: FormValues, form: HTMLFormElement) {
    const text = values.text('text');
    setSending({ text, afterId: lastId });
    form.reset();
    try {
      await write(CREATE, { guildId: guild.id, taskId: task.id, text });
      await reload();
    } catch (error) {
      const box = form.querySelector('textarea');
      if (box) box.value = text + box.value;
      throw error;
    } finally {
      setSending(undefined);
    }
  }

  return (
    <>
      {nodes.length > 0 && <Summary taskId={task.id} />}
      {pageInfo.hasPreviousPage && <Button onClick={showAll}>Show earlier comments</Button>}
      {nodes.length > 0 ? (
        <ol className="stack">
          {nodes.map((comment) => (
            <Comment key={comment.id} {...{ comment, task, reload }} />
          ))}
        </ol>
      ) : (
        !can('COMMENT_TASKS') && <p className="muted">No comments.</p>
      )}
      {sending && sending.afterId === lastId && (
        <div className="comment">
          <div className="row">
            <Avatar name={names.get(guild.me.id) ?? ''} />
            <small>Sending…</small>
          </div>
          <p className="written" dir="auto">
            {sending.text}
          </p>
        </div>
      )}
      {can('COMMENT_TASKS') && (
        <Form submit="Comment" onSubmit={create}>
          <CommentBox label="Write a comment" />
        </Form>
      )}
    </>
  );
}
