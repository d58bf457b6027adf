import type { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import type { Caller, Context } from '../context';
import type { Membership } from '../directory';

/** A change as JSON. A large one is bytes, which all its recipients share. */
export type Payload = string | Buffer;

/** The transport's end of one subscription. */
export interface Sink {
  /** Equal for subscriptions that select the same, so that one execution can serve them all. */
  readonly shape: string;
  /** Aborted when the client stops listening. */
  readonly signal: AbortSignal;
  /** Whether so much is waiting to be sent that no more should be added. */
  isCongested(): boolean;
  /** Executes the subscription's selection for one event, such as a change. */
  render(root: object, ctx: Context): Promise<Payload>;
  send(rendered: Payload): void;
  /** Calls back once the congestion has cleared. */
  onDrain(callback: () => void): void;
  /** Closes the connection of a client that does not keep up. */
  drop(): void;
}

export interface Subscriber {
  readonly caller: Caller;
  readonly epoch: string;
  readonly projectId: string | null;
  readonly sink: Sink;
  /** The last change that it was sent or passed over. It holds no queue: one that lags reads on from the log. */
  seq: number;
  /** When it stopped taking what it is sent, and how far the guild then was. */
  stalled?: { since: number; counter: number };
  /** How many changes to execute at once, while its selection is too heavy for a whole batch. */
  stride?: number;
  ended?: boolean;
  fail(error: Error): void;
}

export interface Recipient extends Membership {
  subscriber: Subscriber;
}

/** A stream for one project also carries guild-wide records, and tasks that leave the project. */
export const concerns = ({ projectId }: Subscriber, change: Row<Change>) =>
  !projectId || !change.projectId || change.projectId === projectId || change.previousProjectId === projectId;
