import { HEAP_BYTES, MB } from '../../../platform/weight';

/** An operation that holds no more than this is not counted, and never waits. */
export const FREE_BYTES = 1.5 * MB;

/** What the operation whose turn it is may hold. */
export const MAX_OPERATION_BYTES = Math.min(0.4 * HEAP_BYTES, 1024 * MB);

/** What all the others may hold beside it: those of one guild, and those of the node. */
const GUILD_SHARE = Math.min(HEAP_BYTES / 20, 24 * MB);
const NODE_SHARE = 4 * GUILD_SHARE;

/** Each that waits may hold its free bytes, so only so many can: of one guild, and twice as many in all. */
const MAX_WAITING = HEAP_BYTES / 8 / FREE_BYTES;

/** One operation, as the budget sees it. */
export interface Claim {
  readonly guildId: string;
  readonly bytes: number;
}

/**
 * The memory that a node gives to reading and answering. Operations grow side by side within their guild's share.
 * One at a time has the turn, and may grow beyond it; since that one never waits, they cannot deadlock. The turn goes
 * round the guilds.
 */
export class ReadBudget {
  private turn?: Claim;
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

  /** Calls back once a claim that was not admitted is. */
  enqueue(claim: Claim, goOn: () => void): void {
    const queue = this.waiting.get(claim.guildId) ?? new Map<Claim, () => void>();
    this.waiting.set(claim.guildId, queue.set(claim, goOn));
  }

  release(claim: Claim): void {
    this.dequeue(claim);
    this.count(claim, 0);
    if (this.turn === claim) {
      this.turn = undefined;
      const queue = this.waiting.get(claim.guildId);
      if (queue && this.waiting.delete(claim.guildId)) this.waiting.set(claim.guildId, queue);
    }
    for (const [waiter, goOn] of [...this.waiting.values()].flatMap((queue) => [...queue])) {
      if (!this.admit(waiter)) continue;
      this.dequeue(waiter);
      goOn();
    }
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
