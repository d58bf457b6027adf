import { RefusedError } from '../../client/errors';
import { keepDraft, readDraft } from '../ui/drafts';
import { randomKey } from './random-key';

interface Unanswered {
  input: string;
  key: string;
}

const underWay = new Set<string>();
/** Writes that hold a password, a token or a secret address, which are never stored. */
const unstored = new Map<string, Unanswered | undefined>();

/**
 * Sends a write under its idempotency key. Until it is answered, the same write gets the same key, even after a reload.
 * Another input for the same target takes its place, so that going from A to B and back to A is three writes.
 */
export async function withWriteKey<Data>(
  mutation: string,
  variables: unknown,
  send: (key: string) => Promise<Data>,
): Promise<Data> {
  const { input: given = null, ...target } = variables as { input?: unknown };
  const input = JSON.stringify(given);
  const slot = `write ${/\w+ (\w+)/.exec(mutation)?.[1] ?? mutation} ${JSON.stringify(target)}`;
  const isSecret = /(password|"token|"url)":/i.test(slot + input);
  const kept = () => (isSecret ? unstored.get(slot) : readDraft<Unanswered>(slot));
  const keep = (write?: Unanswered) => (isSecret ? unstored.set(slot, write) : keepDraft(slot, write));

  const earlier = kept();
  const key = earlier?.input === input && !underWay.has(earlier.key) ? earlier.key : randomKey();
  const forget = () => kept()?.key === key && keep(undefined);
  keep({ input, key });
  underWay.add(key);
  try {
    const data = await send(key);
    forget();
    return data;
  } catch (error) {
    // Any other refusal of a second try says nothing about the first.
    if (error instanceof RefusedError && (key !== earlier?.key || error.code === 'IDEMPOTENCY_KEY_REUSED'))
      forget();
    throw error;
  } finally {
    underWay.delete(key);
  }
}
