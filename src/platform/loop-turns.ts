/** Who waits, by caller, in the order in which the callers' turns come. */
const lines = new Map<string, (() => void)[]>();

function letOneGo(): void {
  const [first] = lines;
  if (!first) return;
  const [caller, line] = first;
  line.shift()?.();
  lines.delete(caller);
  if (line.length > 0) lines.set(caller, line);
  if (lines.size > 0) setImmediate(letOneGo);
}

/** Resolves for one waiter in each turn of the event loop, so that a burst of heavy steps lets other requests between. */
export const loopTurn = (caller: string) =>
  new Promise<void>((resolve) => {
    if (lines.size === 0) setImmediate(letOneGo);
    if (!lines.get(caller)?.push(resolve)) lines.set(caller, [resolve]);
  });
