/** Who waits, by caller, in the order in which the callers' turns come. */
const lines = new Map<string, (() => void)[]>();
let isRunning = false;

/** A turn of the event loop that is shorter than this found nothing to do. */
const IDLE_MS = 0.1;
const MAX_REST_MS = 50;

function letOneGo(): void {
  const [first] = lines;
  isRunning = first !== undefined;
  if (!first) return;
  const [caller, line] = first;
  line.shift()?.();
  lines.delete(caller);
  if (line.length > 0) lines.set(caller, line);

  const start = performance.now();
  setImmediate(() => {
    const now = performance.now();
    restUntil(now + Math.min(now - start, MAX_REST_MS));
  });
}

/** A request takes several turns of the loop, so others have it while they use it, for as long as the last step did. */
function restUntil(end: number): void {
  const start = performance.now();
  setImmediate(() => {
    const now = performance.now();
    if (now - start > IDLE_MS && now < end) restUntil(end);
    else letOneGo();
  });
}

/** Resolves for one waiter at a time, so that a burst of heavy steps lets other requests between. */
export const loopTurn = (caller: string) =>
  new Promise<void>((resolve) => {
    if (!isRunning) setImmediate(letOneGo);
    isRunning = true;
    if (!lines.get(caller)?.push(resolve)) lines.set(caller, [resolve]);
  });
