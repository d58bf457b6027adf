import DataLoader from 'dataloader';
import { Change } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import { Comment } from '../../../entities/comment';
import { Document } from '../../../entities/document';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import { Label } from '../../../entities/label';
import { Task } from '../../../entities/task';
import { Ticket } from '../../../entities/ticket';
import { MB, weightOf } from '../../platform/weight';
import type { Context } from './context';
import { reading } from './read';
import type { Reader } from './reader';
import { findValues, visibilityFields } from './records.sql';
import { isJson } from './select-list';
import { inSlices } from './slices';

// Lists and relations read their records in brief: a `@LongText` value that really is long stays in the database, and
// the row holds its size instead. It is fetched here, if somebody wants it.

/** A row without the fields that may hold only a size. */
export type Brief<T> = Omit<Row<T>, 'description' | 'subtasks' | 'content'>;

/** A value, or the bytes that it would take to read. */
export type OrSize<V> = V | number;

/** What one statement may bring of long text. */
export const TEXT_A_STATEMENT = 2 * MB;

interface Unread {
  /** Its record's id, or its entry's place in the change log. */
  key: string | number;
  bytes: number;
}

/** The values by key, for rows that the caller has read. One is missing if its record has since gone out of sight. */
export async function readLongText<T extends object, F extends keyof T & string>(
  reader: Reader,
  entity: new () => T,
  field: F,
  wanted: readonly Unread[],
): Promise<Map<Unread['key'], T[F]>> {
  const total = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  // Text takes at least two thirds of its bytes in the heap. The size of JSON is only an upper estimate.
  if (!isJson(entity, field)) reader.ctx.memory?.expect((2 / 3) * total);
  const fetch = (slice: Unread[]) =>
    findValues(
      reader.sql,
      entity,
      field,
      reader.guildId,
      slice.map(({ key }) => key),
    );
  const rows = await inSlices(wanted, TEXT_A_STATEMENT, fetch, ({ bytes }) => bytes);
  const isSeen = (row: object) =>
    visibilityFields(entity).length === 0 || reader.sees(entity as unknown as RecordClass<Identified>, row);
  return new Map(rows.filter(isSeen).map((row) => [row.key, (row as Pick<T, F>)[field]]));
}

/** Gives a field's value, read in a batch if the row has only its size. `ifGone` stands in for a record just deleted. */
function longField<T extends Identified | Change, F extends keyof T & string>(
  entity: new () => T,
  field: F,
  ifGone: T[F],
) {
  const loaders = new WeakMap<Reader, DataLoader<Unread, T[F], Unread['key']>>();

  function load(reader: Reader, unread: Unread): Promise<T[F]> {
    const loader =
      loaders.get(reader) ??
      new DataLoader(
        async (wanted: readonly Unread[]) => {
          const values = await readLongText(reader, entity, field, wanted);
          return wanted.map(({ key }) => values.get(key) ?? ifGone);
        },
        { cacheKeyFn: ({ key }) => key },
      );
    loaders.set(reader, loader);
    return loader.load(unread);
  }

  return (ctx: Context, row: T): T[F] | Promise<T[F]> => {
    const value = row[field];
    if (typeof value === 'number') {
      const key = 'id' in row ? row.id : row.seq;
      const fetch = () => reading(ctx, row.guildId, (reader) => load(reader, { key, bytes: value }));
      // Thousands of requests for text are work in themselves, so they too are made a few at a turn.
      return ctx.memory?.turnFor(value)?.then(fetch) ?? fetch();
    }
    // A command's result is whole, and no read has paid for it.
    const waiting = row instanceof entity ? ctx.memory?.take(weightOf(value)) : undefined;
    return waiting ? waiting.then(() => value) : value;
  };
}

/** Each long field of the records that are read in brief. Its resolver goes through here. */
export const LONG_FIELDS = {
  taskDescription: longField(Task, 'description', null),
  subtasks: longField(Task, 'subtasks', []),
  commentText: longField(Comment, 'text', ''),
  changedFields: longField(Change, 'fields', []),
  documentContent: longField(Document, 'content', ''),
  labelDescription: longField(Label, 'description', null),
  ticketDescription: longField(Ticket, 'description', null),
};
