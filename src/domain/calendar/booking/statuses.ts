import type { Booking, BookingStatus } from '../../../../entities/booking';
import type { Instant } from '../../../../entities/columns';
import { AppError } from '../../../platform/errors';

export const AWAITING_ANSWER: BookingStatus[] = ['PENDING', 'RESCHEDULED'];

const HOLDING: BookingStatus[] = [...AWAITING_ANSWER, 'CONFIRMED'];

/** The statuses from which each move can be made. */
const MOVES = {
  CONFIRMED: AWAITING_ANSWER,
  DECLINED: AWAITING_ANSWER,
  CANCELLED: HOLDING,
  RESCHEDULED: HOLDING,
};

export type Move = keyof typeof MOVES;

/** A request expires at its start, whether or not the sweep has come round to it. */
export const statusAt = (
  { status, start }: Pick<Booking, 'status' | 'start'>,
  now: Instant,
): BookingStatus => (AWAITING_ANSWER.includes(status) && start <= now ? 'EXPIRED' : status);

export const isOver = ({ end }: Pick<Booking, 'end'>, now: Instant) => end <= now;

export const refusedMove = (move: Move, because: string) =>
  new AppError('INVALID_TRANSITION', `This booking cannot be ${move.toLowerCase()}, since ${because}.`);

export function requireMove(booking: Booking, move: Move, now: Instant): void {
  const status = statusAt(booking, now);
  if (!MOVES[move].includes(status)) throw refusedMove(move, `it is ${status.toLowerCase()}`);
  if (isOver(booking, now)) throw refusedMove(move, 'the meeting is over');
}
