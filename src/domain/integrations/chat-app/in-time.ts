/** Chat platforms give up after three seconds, the way there and back included. */
const PATIENCE_MS = 2000;

/** The answer, or nothing if it is not there in time. The work goes on either way, and must not reject. */
export function inTime<T>(answer: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), PATIENCE_MS);
    void answer.then(resolve).finally(() => clearTimeout(timer));
  });
}
