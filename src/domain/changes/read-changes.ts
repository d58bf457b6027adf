import type { FilterQuery } from '@mikro-orm/postgresql';
import { Change, type FieldChange } from '../../../entities/change';
import { changedId, type ChangeType, typesMatching } from '../../../entities/change-catalogue';
import type { Row } from '../../../entities/columns';
import { ChangeFilter, type ChangeListArgs } from '../../../schema/change';
import { validateInput } from '../../../schema/input';
import { invalid } from '../../platform/errors';
import { theUser } from '../kernel/audience';
import { changeCursor, readChangeCursor } from '../kernel/change-cursor';
import { withLabelsSeen } from '../kernel/change-labels';
import type { Context } from '../kernel/context';
import { LONG_FIELDS } from '../kernel/long-text';
import { type Page, pageSize } from '../kernel/paging';
import { read } from '../kernel/read';
import type { Reader } from '../kernel/reader';
import { readInstant } from '../text/parse-times';
import { asSeenBy } from './moves';

export const cursorOfChange = (reader: Reader, { seq }: Pick<Change, 'seq'>) =>
  changeCursor(reader.head.epoch, seq);

/** The task that a change is about, or that its comment or attachment is on. */
export const taskIdOf = (change: Row<Change>) => change.taskId ?? changedId(change, 'task');

/** The tasks that a reordering names, unless it moved too many. */
export async function reorderedIdsOf(ctx: Context, change: Row<Change>) {
  if (change.type !== 'project.reordered') return undefined;
  const [named] = await LONG_FIELDS.changedFields(ctx, change);
  return named?.to as string[] | undefined;
}

export const changeFor = ({ access }: Reader, change: Row<Change>) =>
  asSeenBy(change, (token) => access.tokens.has(token));

/** For a task's history, whose entries are seen through the task. */
export const fieldsFor = ({ access }: Reader, fields: FieldChange[]) =>
  withLabelsSeen(fields, (token) => access.tokens.has(token));

/** The types that patterns such as `task.*` stand for. One that stands for none is refused. */
export function readTypes(field: string, patterns: string[]): ChangeType[] {
  const types = patterns.map(typesMatching);
  const unknown = types.findIndex((matching) => matching.length === 0);
  if (unknown >= 0)
    throw invalid(
      `${field}.${unknown}`,
      'must be a type of change such as task.created, or a kind such as task.*',
    );
  return [...new Set(types.flat())];
}

function conditionsOf(reader: Reader, given: ChangeFilter | null | undefined): FilterQuery<Change> {
  const { types, projectId, actorId, since } = validateInput(ChangeFilter, given ?? {});
  // One that is out of sight is refused, or the filter would tell where a task has been moved to.
  const project = projectId === undefined ? undefined : reader.project(projectId).id;
  return {
    ...(types && { type: { $in: readTypes('types', types) } }),
    ...(project && { $or: [{ projectId: project }, { previousProjectId: project }] }),
    ...(actorId !== undefined && { actorId }),
    ...(since !== undefined && { at: { $gte: readInstant('since', since, reader.zone) } }),
  };
}

const positionOf = (cursor: string, { head }: Reader, field?: string) =>
  cursor === 'now' ? head.counter : readChangeCursor(cursor, head, field);

interface ChangePage extends Page<Row<Change>> {
  nextCursor: string;
}

/** What a subscriber would have been sent, a page at a time and from either end. */
export async function listChanges(reader: Reader, request: ChangeListArgs): Promise<ChangePage> {
  const { head, guildId } = reader;
  const { first, last, after, before } = request;
  if (first != null && last != null) throw invalid('last', 'cannot be given together with first');
  const audience = { $overlap: [...reader.access.tokens, theUser(reader.userId)] };
  const conditions = conditionsOf(reader, request.filter);
  const between = (start: number, end: number) =>
    reader.sql.em
      .createQueryBuilder(Change)
      .where({ $and: [{ guildId, audience, seq: { $gt: start, $lte: end } }, conditions] });

  const fromEnd = last != null;
  const size = fromEnd ? pageSize(last, 'last') : pageSize(first);
  const start = after == null ? head.prunedThrough : positionOf(after, reader);
  const end = before == null ? head.counter : positionOf(before, reader, 'before') - Number(before !== 'now');
  const rows = await between(start, end)
    .orderBy({ seq: fromEnd ? 'desc' : 'asc' })
    .limit(size + 1)
    .execute<Row<Change>[]>();
  const nodes = rows.slice(0, size).map((row) => changeFor(reader, row));
  const hasMore = rows.length > size;
  // Past what is hidden or filtered out too, so that a cursor which is polled with never expires.
  const seen = hasMore && !fromEnd ? nodes.at(-1) : undefined;
  return {
    nodes: fromEnd ? nodes.reverse() : nodes,
    hasNextPage: fromEnd ? before != null : hasMore,
    hasPreviousPage: fromEnd ? hasMore : after != null,
    nextCursor: cursorOfChange(reader, seen ?? { seq: Math.max(start, end) }),
    cursorOf: (change) => cursorOfChange(reader, change),
    count: () => between(head.prunedThrough, head.counter).getCount(),
  };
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
    seq: positionOf(after ?? 'now', reader),
  });
}
