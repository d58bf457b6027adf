import type { Row } from '../../../../entities/columns';
import { TaskMute } from '../../../../entities/notification';
import { Task } from '../../../../entities/task';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { type InboxArgs, MarkReadInput } from '../../../../schema/notification';
import { notFound } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import { decodeCursor, encodeCursor, type Page, pageOf, pageSize } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { announceInboxes } from './follow-inbox';
import { countItems, findItems, type InboxItem, setRead } from './inbox.sql';

// What a member does with their inbox concerns nobody else, so none of it goes into the guild's log.

export type { InboxItem };

export interface InboxPage extends Page<InboxItem> {
  countUnread: () => Promise<number>;
}

/** Newest first. */
export async function listNotifications(reader: Reader, request: InboxArgs): Promise<InboxPage> {
  const filter = { read: request.unread == null ? undefined : !request.unread };
  const [before] = request.after == null ? [] : decodeCursor(request.after, [isUuid]);
  const rows = await findItems(reader, { ...filter, before }, pageSize(request.first) + 1, 'desc');
  return {
    ...pageOf(rows, request, {
      cursorOf: ({ id }) => encodeCursor([id]),
      count: () => countItems(reader, filter),
    }),
    countUnread: () => countItems(reader, { read: false }),
  };
}

/** Returns how many are left unread. */
export const markRead = (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<MarkReadInput>) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const { ids, read = true } = validateInput(MarkReadInput, given);
    await setRead(tx.sql, tx.guildId, tx.userId, read, ids?.filter(isUuid) ?? null);
    tx.sql.onCommit.push(() => announceInboxes(tx, [tx.userId]));
    return countItems(tx, { read: false });
  });

/** The reader's own mutes, of tasks that they have read. */
export const mutesOf = ({ sql, guildId, userId }: Reader, taskIds: string[]) =>
  sql.em.createQueryBuilder(TaskMute).where({ guildId, userId, taskId: taskIds }).execute<Row<TaskMute>[]>();

export const muteTask = (ctx: ContextOrTransaction, ref: RecordRef, muted: boolean) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const task = await tx.lookUp(Task, ref.id, 'brief');
    if (!task) throw notFound('task');
    const mute = { guildId: tx.guildId, taskId: task.id, userId: tx.userId };
    await tx.em.nativeDelete(TaskMute, mute);
    if (muted) await tx.em.insert(TaskMute, mute);
    return task;
  });
