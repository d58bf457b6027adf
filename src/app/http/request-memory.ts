import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished } from 'node:stream';
import { MemoryAccount } from '../../domain/kernel/memory/memory-account';
import type { Services } from '../../domain/kernel/services';
import { SECOND } from '../../platform/clock';
import { MB } from '../../platform/weight';

/** Two answers of this size are as much as clients may leave unread. */
const HUGE_ANSWER = 32 * MB;
export const TIME_TO_READ_MS = 10 * SECOND;

/** The account to which a request's context charges its body, and what it reads and builds. */
export const memoryFor = ({ memory }: Services, { socket }: IncomingMessage) =>
  new MemoryAccount(memory, { isAbandoned: () => socket.destroyed });

/** A huge answer keeps its turn for a while as it leaves, or the next would get its client cut off for lagging. */
export function closeOnceSent(memory: MemoryAccount, response: ServerResponse): void {
  if (response.writableLength < HUGE_ANSWER) memory.close();
  else finished(response, { signal: AbortSignal.timeout(TIME_TO_READ_MS) }, () => memory.close());
}
