import { AppError } from '../../../platform/errors';

/** After so many pauses, a message takes the queue's usual retries, which come to an end. */
export const MAX_PAUSES = 50;

/** The platform has said how long to wait. A job that gets this queues itself for then. */
export class ChatRateLimit extends AppError {
  constructor(readonly delayMs: number) {
    super('RATE_LIMITED', 'The chat platform asks for a pause.', { retryAfter: Math.ceil(delayMs / 1000) });
  }
}
