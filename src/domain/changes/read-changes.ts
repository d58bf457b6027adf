import { Change } from '../../../entities/change';
import { changedId } from '../../../entities/change-catalogue';
import type { Row } from '../../../entities/columns';
import { theUser } from '../kernel/audience';
import { changeCursor, readChangeCursor } from '../kernel/change-cursor';
import type { Context } from '../kernel/context';
import { pageOf, type PageRequest, pageSize } from '../kernel/paging';
import { read } from '../kernel/read';
import type { Reader } from '../kernel/reader';
import { asSeenBy } from './moves';

export const cursorOfChange = (reader: Reader, { seq }: Pick<Change, 'seq'>) =>
  changeCursor(reader.head.epoch, seq);

/** The task that a change is about, or that its comment or attachment is on. */
export const taskIdOf = (change: Row<Change>) => change.taskId ?? changedId(change, 'task');

export const changeFor = ({ access }: Reader, change: Row<Change>) =>
  asSeenBy(change, (token) => access.tokens.has(token));

/** The audit query: what a subscriber would have been sent, a page at a time. */
export async function listChanges(reader: Reader, request: PageRequest) {
  const { head, guildId } = reader;
  const audience = { $overlap: [...reader.access.tokens, theUser(reader.userId)] };
  const after = (seq: number) =>
    reader.sql.em
      .createQueryBuilder(Change)
      .where({ guildId, audience, seq: { $gt: seq, $lte: head.counter } });

  const start = request.after == null ? head.prunedThrough : readChangeCursor(request.after, head);
  const rows = await after(start)
    .orderBy({ seq: 'asc' })
    .limit(pageSize(request.first) + 1)
    .execute<Row<Change>[]>();
  return pageOf(
    rows.map((row) => changeFor(reader, row)),
    request,
    {
      cursorOf: (change) => cursorOfChange(reader, change),
      count: () => after(head.prunedThrough).getCount(),
    },
  );
}

export interface StreamRequest {
  guildId: string;
  projectId?: string | null;
  after?: string | null;
}

/**
 * Runs a subscription. Changes go straight to the request's sink, so that many subscribers can share one execution;
 * the iterator yields nothing, and only ends with the stream or throws the reason why it had to.
 */
// eslint-disable-next-line require-yield -- as above
export async function* streamChanges(
  ctx: Context,
  { guildId, projectId, after }: StreamRequest,
): AsyncGenerator<never> {
  const { sink } = ctx.origin;
  if (!sink) throw new Error('A subscription was started without a sink.');
  const reader = await read(ctx, guildId);
  await ctx.services.streams.follow(guildId, {
    sink,
    caller: ctx.caller,
    epoch: reader.head.epoch,
    projectId: projectId == null ? null : reader.project(projectId).id,
    seq: after == null ? reader.head.counter : readChangeCursor(after, reader.head),
  });
}
