import { isAscii } from 'node:buffer';
import { SECOND } from './clock';
import { rateLimited } from './errors';

const KB = 1024;
const MAX_BYTES = 160 * KB * KB;
/** A party may hold this much of what the others leave free, so there is always room for one more. */
const SHARE = 0.6;
/** What any request holds besides its body. */
const REQUEST_BYTES = 16 * KB;
const SMALL_BYTES = 64 * KB;
const OBJECT_BYTES = 64;
/** No body that is taken can hold more, so any further brackets are in its text. */
const MAX_OBJECTS = KB * KB;

function countOf(character: string, bytes: Buffer): number {
  const code = character.charCodeAt(0);
  let count = 0;
  for (let at = bytes.indexOf(code); at >= 0 && count < MAX_OBJECTS; at = bytes.indexOf(code, at + 1))
    count++;
  return count;
}

/** The memory that a body takes as text and again once parsed. One wide character doubles a string's size. */
export const weightOf = (body: Buffer) =>
  body.length * (isAscii(body) ? 2 : 4) + OBJECT_BYTES * (countOf('{', body) + countOf('[', body));

/** The memory held by requests that have arrived and are not yet done, whatever they wait for, by whose they are. */
export class Backlog {
  private readonly held = new Map<string, number>();
  private total = 0;

  add(party: string, bytes: number): void {
    const own = this.held.get(party) ?? 0;
    const fits =
      own === 0
        ? bytes <= SMALL_BYTES || this.total < MAX_BYTES
        : own + bytes <= SHARE * (MAX_BYTES - this.total + own);
    if (!fits)
      throw rateLimited(
        'Too many requests are waiting. Wait for their answers, and send fewer or smaller ones at once.',
        2 * SECOND,
      );
    this.held.set(party, own + bytes);
    this.total += bytes;
  }

  remove(party: string, bytes: number): void {
    const left = (this.held.get(party) ?? 0) - bytes;
    if (left > 0) this.held.set(party, left);
    else this.held.delete(party);
    this.total -= bytes;
  }
}

/** One request's place in the backlog: its caller's at first, and then that of the first guild that it enters. */
export class Charge {
  private readonly bytes: number;
  private party?: string;
  private isSettled = false;

  constructor(
    private readonly backlog: Backlog,
    weight: number,
    caller: string,
  ) {
    this.bytes = REQUEST_BYTES + weight;
    this.putOn(`caller ${caller}`);
  }

  /** Otherwise a guild would have a share for each of its keys. */
  moveTo(guildId: string): void {
    if (this.isSettled) return;
    this.takeOff();
    this.putOn(guildId);
    this.isSettled = true;
  }

  release(): void {
    this.takeOff();
    this.isSettled = true;
  }

  private takeOff(): void {
    if (this.party !== undefined) this.backlog.remove(this.party, this.bytes);
    this.party = undefined;
  }

  private putOn(party: string): void {
    this.backlog.add(party, this.bytes);
    this.party = party;
  }
}
