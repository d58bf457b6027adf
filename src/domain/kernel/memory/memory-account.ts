import { SECOND } from '../../../platform/clock';
import { type AppError, invalid, rateLimited } from '../../../platform/errors';
import { loopTurn } from '../../../platform/loop-turns';
import { MB } from '../../../platform/weight';
import type { Backlog } from './backlog';
import { type Claim, MAX_OPERATION_BYTES, type ReadBudget } from './read-budget';
import { PERMIT_BYTES, type Permits } from './permits';

/** What any request holds besides its body, and may build without a permit. */
const REQUEST_BYTES = 16 * 1024;
const MAX_WAIT_MS = 30 * SECOND;
/** An ordinary page is built at one go, which spares the collector. Past that, others get a turn after each step. */
const BUILT_AT_FIRST = 1.5 * MB;
const BUILT_IN_A_STEP = MB / 4;

const ASK_FOR_LESS = 'ask for a smaller page, or for fewer long fields';

const tooBusy = () => rateLimited(`Too many reads are waiting. Try again, or ${ASK_FOR_LESS}.`, 5 * SECOND);

/** What a node's accounts draw on. */
export interface NodeMemory {
  /** For what requests hold while they wait. Those bytes are here already, so past this bound they are refused. */
  backlog: Backlog;
  /** For operations that are reading, while they are small. */
  permits: Permits;
  /** For what large ones are yet to read and build. */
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
  /** For a batch of a stream, the guild that it follows. */
  streamOf?: string;
}

/**
 * All that one request, or one batch of a stream, holds of the node's memory. Whoever opens it closes it once the work
 * has ended, which may be after its client has left.
 */
export class MemoryAccount implements Claim {
  /** What it has read and built. */
  bytes = 0;
  /** From then on it never gets a 429, which would invite the client to repeat the write. */
  hasWritten = false;
  /** Why it was stopped. Nothing more is granted then. */
  refusal?: AppError;
  private guild?: string;
  private memberOf?: string;
  private request?: { party: string; bytes: number };
  /** The party whose permit it has. */
  private permit?: string;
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

  /** Comes before a read. Returns nothing if it may go straight on; otherwise what to wait for, which may reject. */
  takePermit(): Promise<void> | undefined {
    if (this.refusal) return Promise.reject(this.refusal);
    if (this.permit !== undefined || this.closed) return undefined;
    if (this.waiting) return this.waiting.granted;
    const { streamOf } = this.options;
    const party = streamOf ? `streams ${streamOf}` : (this.memberOf ?? `visitors ${this.guild}`);
    if (this.node.permits.take(party)) return void (this.permit = party);
    return this.wait((goOn) =>
      this.node.permits.enqueue(party, () => {
        this.permit = party;
        goOn();
      }),
    );
  }

  /** Adds to what it holds. Returns what to wait for, like `takePermit`. */
  take(bytes: number): Promise<void> | undefined {
    this.bytes += Math.ceil(bytes);
    if (this.bytes <= REQUEST_BYTES && !this.refusal) return undefined;
    const asking = this.takePermit();
    if (asking) return asking.then(() => this.take(0));
    if (this.bytes <= PERMIT_BYTES) return undefined;

    this.expect(0);
    if (this.closed || this.options.isAbandoned?.()) this.refuse(tooBusy());
    if (this.refusal) return Promise.reject(this.refusal);
    const { reads } = this.node;
    if (this.waiting || reads.admit(this)) return this.waiting?.granted;
    const granted = this.wait((goOn) => reads.enqueue(this, goOn));
    if (!this.isPatient && reads.isCrowded(this.guildId)) this.refuse(tooBusy());
    return granted;
  }

  /** For an answer that is about to be written out. It may repeat what was read only once. */
  takeUpTo(bytes: number): Promise<void> | undefined {
    return this.take(Math.max(0, bytes - this.bytes));
  }

  /** Refuses at once what it could never be granted. */
  expect(bytes: number): void {
    const { most = MAX_OPERATION_BYTES } = this.options;
    if (this.bytes + bytes > most)
      this.refuse(this.tooMuch(`would hold more than ${Math.floor(most / MB)} MB of this server's memory`));
  }

  /** Like `take`, for a part of the answer that is about to be built. A large answer is built over many turns. */
  build(bytes: number): Promise<void> | undefined {
    const waiting = this.take(bytes);
    return waiting ? waiting.then(() => this.turnFor(bytes)) : this.turnFor(bytes);
  }

  /** Once an answer has grown large, work on so many more bytes of it waits for a turn of the event loop. */
  turnFor(bytes: number): Promise<void> | undefined {
    if ((this.built += bytes) > (this.nextTurn ? BUILT_IN_A_STEP : BUILT_AT_FIRST)) {
      this.built = bytes;
      this.nextTurn = Promise.resolve(this.nextTurn).then(async () => {
        await loopTurn(this.guildId);
        // Its memory has gone to others.
        if (this.refusal) throw this.refusal;
      });
    }
    return this.nextTurn;
  }

  /**
   * Comes before a long wait, such as for an upload, a model or the guild's lock. It gives up its permit and its turn,
   * and what it holds joins the backlog. Throws if there is no room there.
   */
  setAside(): void {
    const { request, bytes } = this;
    // Fields that run side by side may still be reading.
    if (this.waiting) return;
    if (request && bytes > 0) {
      try {
        this.node.backlog.add(request.party, bytes);
      } catch (error) {
        throw this.hasWritten ? this.tooMuch('holds too much to go on with this field') : error;
      }
      request.bytes += bytes;
    }
    this.leave();
    this.bytes = 0;
  }

  /** It has had the turn for too long, and another guild waits. */
  overstay(): void {
    this.refuse(this.isPatient ? this.tooMuch('was too large for too long') : tooBusy());
  }

  onRefusal(listener: (refusal: AppError) => void): void {
    if (this.refusal) listener(this.refusal);
    else this.listeners.push(listener);
  }

  close(): void {
    this.closed = true;
    this.takeRequestOff();
    if (this.waiting) this.refuse(tooBusy());
    this.leave();
    // They lead to the answer, and the collector may take long to find that the account itself is no longer used.
    this.listeners.length = 0;
  }

  /** Waits as long as it takes. */
  private get isPatient(): boolean {
    return this.hasWritten || this.options.streamOf !== undefined;
  }

  private tooMuch(how: string): AppError {
    return invalid(
      'query',
      `${this.hasWritten ? 'has written, but its answer ' : ''}${how}; ${ASK_FOR_LESS}`,
    );
  }

  private leave(): void {
    if (this.bytes > PERMIT_BYTES) this.node.reads.release(this);
    const { permit } = this;
    this.permit = undefined;
    if (permit !== undefined) this.node.permits.release(permit);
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

  /** `enqueue` joins a line, and returns what leaves it. */
  private wait(enqueue: (goOn: () => void) => () => void): Promise<void> {
    const timer = this.isPatient ? undefined : setTimeout(() => this.refuse(tooBusy()), MAX_WAIT_MS);
    let fail: (refusal: AppError) => void = () => undefined;
    const granted = new Promise<void>((resolve, reject) => {
      const leaveLine = enqueue(() => {
        this.waiting = undefined;
        resolve();
      });
      fail = (refusal) => {
        leaveLine();
        reject(refusal);
      };
    }).finally(() => clearTimeout(timer));
    this.waiting = { granted, fail };
    return granted;
  }

  private refuse(refusal: AppError): void {
    if (this.refusal) return;
    this.refusal = refusal;
    for (const listener of this.listeners.splice(0)) listener(refusal);
    this.waiting?.fail(refusal);
  }
}
