import { SECOND } from '../../../platform/clock';
import { HEAP_BYTES, MB } from '../../../platform/weight';
import { PERMITS_A_PARTY } from './permits';

/** What the operation whose turn it is may hold. */
export const MAX_OPERATION_BYTES = Math.min(0.4 * HEAP_BYTES, 1024 * MB);

/** What all the others may hold beside it: those of one guild, and those of the node. */
const GUILD_SHARE = Math.min(HEAP_BYTES / 20, 24 * MB);
const NODE_SHARE = 4 * GUILD_SHARE;

/** Each that waits keeps its permit, and small reads need some too. This is for one guild; twice as many may in all. */
const MAX_WAITING = Math.floor((2 / 3) * PERMITS_A_PARTY);

/** One operation, as the budget sees it. */
export interface Claim {
  readonly guildId: string;
  readonly bytes: number;
  /** Tells it to give up the turn. */
  overstay(): void;
}

/**
 * The memory that a node gives to reading and answering. Operations grow side by side within their guild's share.
 * One at a time has the turn, and may grow beyond it; since that one waits for no other, they cannot deadlock. The
 * turn goes round the guilds.
 */
export class ReadBudget {
  /** How long the turn may be kept from another guild. */
  turnMs = 15 * SECOND;
  private turn?: Claim;
  private turnEnd?: NodeJS.Timeout;
  private readonly counted = new Map<Claim, number>();
  private readonly byGuild = new Map<string, number>();
  private total = 0;
  /** In the order of the guilds' turns, each with what lets its claims go on. */
  private readonly waiting = new Map<string, Map<Claim, () => void>>();

  /** Whether the claim may hold its bytes now. */
  admit(claim: Claim): boolean {
    if (this.turn === claim) return true;
    const more = claim.bytes - (this.counted.get(claim) ?? 0);
    if ((this.byGuild.get(claim.guildId) ?? 0) + more <= GUILD_SHARE && this.total + more <= NODE_SHARE) {
      this.count(claim, claim.bytes);
      return true;
    }
    if (this.turn) return false;
    this.turn = claim;
    this.count(claim, 0);
    return true;
  }

  isCrowded(guildId: string): boolean {
    const all = [...this.waiting.values()].reduce((sum, { size }) => sum + size, 0);
    return (this.waiting.get(guildId)?.size ?? 0) >= MAX_WAITING || all >= 2 * MAX_WAITING;
  }

  /** Calls back once a claim that was not admitted is. Returns what leaves the line. */
  enqueue(claim: Claim, goOn: () => void): () => void {
    const queue = this.waiting.get(claim.guildId) ?? new Map<Claim, () => void>();
    this.waiting.set(claim.guildId, queue.set(claim, goOn));
    this.limitTurn();
    return () => this.dequeue(claim);
  }

  release(claim: Claim): void {
    this.dequeue(claim);
    this.count(claim, 0);
    if (this.turn === claim) {
      clearTimeout(this.turnEnd);
      this.turn = this.turnEnd = undefined;
      const queue = this.waiting.get(claim.guildId);
      if (queue && this.waiting.delete(claim.guildId)) this.waiting.set(claim.guildId, queue);
    }
    for (const [waiter, goOn] of [...this.waiting.values()].flatMap((queue) => [...queue])) {
      if (!this.admit(waiter)) continue;
      this.dequeue(waiter);
      goOn();
    }
    this.limitTurn();
  }

  private limitTurn(): void {
    const { turn } = this;
    if (turn && [...this.waiting.keys()].some((guildId) => guildId !== turn.guildId))
      this.turnEnd ??= setTimeout(() => turn.overstay(), this.turnMs);
  }

  private dequeue(claim: Claim): void {
    const queue = this.waiting.get(claim.guildId);
    if (queue?.delete(claim) && queue.size === 0) this.waiting.delete(claim.guildId);
  }

  private count(claim: Claim, bytes: number): void {
    const more = bytes - (this.counted.get(claim) ?? 0);
    this.total += more;
    keep(this.counted, claim, bytes);
    keep(this.byGuild, claim.guildId, (this.byGuild.get(claim.guildId) ?? 0) + more);
  }
}

function keep<K>(counts: Map<K, number>, key: K, count: number): void {
  if (count > 0) counts.set(key, count);
  else counts.delete(key);
}
