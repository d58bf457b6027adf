import { AppError } from '../../platform/errors';
import type { Head } from './guild-heads.sql';
import { badCursor } from './paging';

export const changeCursor = (epoch: string, seq: number) =>
  Buffer.from(`${epoch}.${seq}`).toString('base64url');

export const cursorExpired = () =>
  new AppError(
    'CURSOR_EXPIRED',
    'The log no longer reaches back to this cursor. Read again, and use the new cursor.',
  );

/** The number of the last change that the cursor's holder has seen. */
export function readChangeCursor(cursor: string, head: Head, field?: string): number {
  const [, epoch, digits] =
    /^([\da-f]+)\.(\d{1,15})$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (!digits) throw badCursor(field);
  const seq = Number(digits);
  if (epoch !== head.epoch || seq < head.prunedThrough || seq > head.counter) throw cursorExpired();
  return seq;
}
