import { Pencil, Trash2 } from 'lucide-react';
import { createContext, use } from 'react';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { messageOf } from '../../api/failures';
import { useAction } from '../../api/use-action';
import { type FieldDraft, taskField } from '../../live/field-drafts';
import { Avatar } from '../../ui/avatar';
import { IconButton } from '../../ui/button';
import { ConfirmButton } from '../../ui/dialog';
import { readDraft, useDraft } from '../../ui/drafts';
import { Markdown } from '../../ui/markdown';
import { useBoard } from '../board-context';
import { CommentBox } from './comment-box';
import type { Details, DetailsProps } from './details';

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

/** The id of the comment that the panel was opened for. */
export const SoughtComment = createContext<string | undefined>(undefined);

const bringIntoView = (comment: HTMLElement | null) => void comment?.scrollIntoView({ block: 'center' });

export function Comment({
  comment,
  details,
  reload,
}: DetailsProps & { comment: Details['comments']['nodes'][number] }) {
  const { guild, people, dates, can } = useBoard();
  const field = taskField(details.id, `comment ${comment.id}`);
  // It is being edited for as long as it has a draft.
  const [draft, setDraft] = useDraft<FieldDraft>(field);
  const { run, busy } = useAction();
  const ref = { guildId: guild.id, taskId: details.id, id: comment.id };
  const isMine = comment.authorId === guild.me.id && can('COMMENT_TASKS');
  const isSought = use(SoughtComment) === comment.id;
  const name = comment.authorName ?? 'A former member';

  async function save(text: string) {
    const typedBy = () => readDraft<FieldDraft>(field)?.text ?? text;
    try {
      await write(UPDATE, { ...ref, text });
    } catch (error) {
      return setDraft({ text: typedBy(), problem: messageOf(error) });
    }
    await reload();
    if (typedBy().trimEnd() === text) setDraft(undefined);
  }

  return (
    <li ref={isSought ? bringIntoView : undefined} className="comment" aria-current={isSought || undefined}>
      <div className="row">
        <Avatar name={name} />
        <strong className="clip">{name}</strong>
        {comment.byAi && <span className="chip">AI</span>}
        {comment.isImported && <span className="chip">Imported</span>}
        <small className="when">
          {dates.full(comment.createdAt)}
          {comment.editedAt && ' · edited'}
        </small>
        {isMine && !draft && (
          <IconButton icon={Pencil} label="Edit comment" onClick={() => setDraft({ text: comment.text })} />
        )}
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
      {draft ? (
        <CommentBox
          label="Your comment"
          submit="Save"
          field={field}
          busy={busy}
          onSubmit={(text) => run(() => save(text))}
          onCancel={() => setDraft(undefined)}
        />
      ) : (
        <Markdown text={comment.text} people={people} />
      )}
    </li>
  );
}
