import { setImmediate as giveWay } from 'node:timers/promises';
import { SECOND } from '../../../platform/clock';
import { type AppError, invalid, rateLimited } from '../../../platform/errors';
import { MB } from '../../../platform/weight';
import type { Backlog } from './backlog';
import { type Claim, FREE_BYTES, MAX_OPERATION_BYTES, type ReadBudget } from './read-budget';

/** What any request holds besides its body. */
const REQUEST_BYTES = 16 * 1024;
const MAX_WAIT_MS = 30 * SECOND;
/** How much of an answer is built before other requests get a turn. */
const BUILT_AT_ONE_GO = MB;

const ASK_FOR_LESS = 'ask for a smaller page, or for fewer long fields';

const tooLarge = (most: number) =>
  invalid(
    'query',
    `would hold more than ${Math.floor(most / MB)} MB of this server's memory; ${ASK_FOR_LESS}`,
  );

const tooBusy = () =>
  rateLimited(`Too many large reads are waiting. Try again, or ${ASK_FOR_LESS}.`, 5 * SECOND);

/** What a node's accounts draw on. */
export interface NodeMemory {
  /** For requests as they came. Those bytes are here already, so past this bound they are refused. */
  backlog: Backlog;
  /** For what is yet to be read and built, which can wait. */
  reads: ReadBudget;
}

interface Arrival {
  weight?: number;
  authorization?: string;
  session?: string;
  address: string;
}

interface Options {
  most?: number;
  /** Whether its client has left. */
  isAbandoned?: () => boolean;
}

/**
 * All that one request, or one batch of a stream, holds of the node's memory. Whoever opens it closes it once the work
 * has ended, which may be after its client has left.
 */
export class MemoryAccount implements Claim {
  /** What it has read and built. */
  bytes = 0;
  /** Waits as long as it takes: for a stream, and after a write, which a 429 would invite the client to repeat. */
  isPatient = false;
  /** Why it was stopped. Nothing more is granted then. */
  refusal?: AppError;
  private guild?: string;
  private memberOf?: string;
  private request?: { party: string; bytes: number };
  private closed = false;
  private waiting?: { granted: Promise<void>; fail: (refusal: AppError) => void };
  private readonly listeners: ((refusal: AppError) => void)[] = [];
  private built = 0;
  private nextTurn?: Promise<void>;

  constructor(
    private readonly node: NodeMemory,
    private readonly options: Options = {},
  ) {}

  /** Whose share it takes. Operations that name no guild have one between them. */
  get guildId(): string {
    return (this.guild ??= '');
  }

  /** Counts the request itself, once, or throws a 429. It is its caller's until it enters a guild. */
  admit(arrival: Arrival): void {
    if (this.request) return;
    const party = this.memberOf ?? `caller ${arrival.authorization ?? arrival.session ?? arrival.address}`;
    this.putRequestOn(party, REQUEST_BYTES + (arrival.weight ?? 0));
  }

  /** Otherwise a guild would have a share for each of its keys. A visitor's request stays their own. */
  enterAsMember(guildId: string): void {
    if (this.memberOf !== undefined) return;
    this.memberOf = guildId;
    if (this.request) this.putRequestOn(guildId, this.request.bytes);
  }

  /** The first guild that an operation reads pays for all its reads. */
  enter(guildId: string): void {
    this.guild ??= guildId;
  }

  /** Adds to what it holds. Returns nothing if it may go straight on; otherwise what to wait for, which may reject. */
  take(bytes: number): Promise<void> | undefined {
    this.bytes += Math.ceil(bytes);
    if (this.bytes <= FREE_BYTES && !this.refusal) return undefined;
    this.expect(0);
    if (this.closed || this.options.isAbandoned?.()) this.refuse(tooBusy());
    if (this.refusal) return Promise.reject(this.refusal);
    return this.waiting?.granted ?? (this.node.reads.admit(this) ? undefined : this.wait());
  }

  /** For an answer that is about to be written out. It may repeat what was read only once. */
  takeUpTo(bytes: number): Promise<void> | undefined {
    return this.take(Math.max(0, bytes - this.bytes));
  }

  /** Refuses at once what it could never be granted. */
  expect(bytes: number): void {
    const { most = MAX_OPERATION_BYTES } = this.options;
    if (!this.refusal && this.bytes + bytes > most) this.refuse(tooLarge(most));
  }

  /** Like `take`, for a part of the answer that is about to be built. A large answer is built over many turns. */
  build(bytes: number): Promise<void> | undefined {
    const waiting = this.take(bytes);
    return waiting ? waiting.then(() => this.turnFor(bytes)) : this.turnFor(bytes);
  }

  onRefusal(listener: (refusal: AppError) => void): void {
    if (this.refusal) listener(this.refusal);
    else this.listeners.push(listener);
  }

  close(): void {
    this.closed = true;
    this.takeRequestOff();
    if (this.waiting) this.refuse(tooBusy());
    if (this.bytes > FREE_BYTES) this.node.reads.release(this);
  }

  private putRequestOn(party: string, bytes: number): void {
    this.takeRequestOff();
    this.node.backlog.add(party, bytes);
    this.request = { party, bytes };
  }

  private takeRequestOff(): void {
    if (this.request) this.node.backlog.remove(this.request.party, this.request.bytes);
    this.request = undefined;
  }

  private turnFor(bytes: number): Promise<void> | undefined {
    if ((this.built += bytes) > BUILT_AT_ONE_GO) {
      this.built = bytes;
      this.nextTurn = Promise.resolve(this.nextTurn).then(() => giveWay());
    }
    return this.nextTurn;
  }

  private wait(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    let fail: (refusal: AppError) => void = () => undefined;
    const granted = new Promise<void>((resolve, reject) => {
      fail = reject;
      this.node.reads.enqueue(this, () => {
        this.waiting = undefined;
        resolve();
      });
    }).finally(() => clearTimeout(timer));
    this.waiting = { granted, fail };
    if (this.isPatient) return granted;
    if (this.node.reads.isCrowded(this.guildId)) this.refuse(tooBusy());
    else timer = setTimeout(() => this.refuse(tooBusy()), MAX_WAIT_MS);
    return granted;
  }

  private refuse(refusal: AppError): void {
    if (this.refusal) return;
    this.refusal = refusal;
    for (const listener of this.listeners.splice(0)) listener(refusal);
    this.waiting?.fail(refusal);
  }
}
