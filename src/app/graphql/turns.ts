import { SECOND } from '../../platform/clock';
import { rateLimited } from '../../platform/errors';

// Parsing, validating, compiling and introspecting cannot be interrupted, and need no credential. They take turns, and
// the process rests from each for as long as it took, so that a flood of them leaves half the time to everyone else.

/** So much may be done before the first rest, which spares ordinary documents the wait. */
const BURST_MS = 20;
/** Receiving, decoding and hashing a text came before its turn, and are rested from too. */
const CHARACTERS_A_MS = 200_000;
const MAX_WAITING = 1000;
const MAX_WAITING_CHARACTERS = 64_000_000;

interface Waiting {
  characters: number;
  start: () => void;
  refuse: (error: Error) => void;
}

/** The shortest first. */
const waiting: Waiting[] = [];
let waitingCharacters = 0;
let restedAt = 0;
let timer: NodeJS.Timeout | undefined;

export const isTurnFree = () => waiting.length === 0 && performance.now() >= restedAt;

/** Does the work at once, and rests from it afterwards. */
export function takeTurn<T>(work: () => T, characters = 0): T {
  const start = performance.now() - characters / CHARACTERS_A_MS;
  try {
    return work();
  } finally {
    restedAt = Math.max(restedAt, start - 2 * BURST_MS) + 2 * (performance.now() - start);
  }
}

function serveWaiting(): void {
  while (waiting.length > 0 && performance.now() >= restedAt) {
    const next = waiting.shift() as Waiting;
    waitingCharacters -= next.characters;
    next.start();
  }
  timer = waiting.length > 0 ? setTimeout(serveWaiting, restedAt - performance.now()) : undefined;
}

/** Does work on a document when its turn comes. When too many wait, the longest is refused. */
export function inTurn<T>(characters: number, work: () => T | Promise<T>): Promise<T> {
  const run = async () => takeTurn(work, characters);
  if (isTurnFree()) return run();
  return new Promise((resolve, refuse) => {
    const place = waiting.findLastIndex((other) => other.characters <= characters) + 1;
    waiting.splice(place, 0, { characters, start: () => resolve(run()), refuse });
    waitingCharacters += characters;
    while (waiting.length > MAX_WAITING || waitingCharacters > MAX_WAITING_CHARACTERS) {
      const longest = waiting.pop() as Waiting;
      waitingCharacters -= longest.characters;
      longest.refuse(
        rateLimited(
          'Too many new documents are waiting. Reuse a document, and pass values as variables.',
          SECOND,
        ),
      );
    }
    timer ??= setTimeout(serveWaiting, restedAt - performance.now());
  });
}
