import { setTimeout as pause } from 'node:timers/promises';

/** Resolves with the condition's first truthy value. */
export async function until(condition, timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${condition}`);
    await pause(10);
  }
}

/** Runs `count` calls at once. */
export const race = (count, call) => Promise.all(Array.from({ length: count }, (_, index) => call(index)));
