import { setImmediate as giveWay } from 'node:timers/promises';

// `JSON.stringify` of 100 MB keeps every other request waiting for a second, and doubles what the heap holds.

/** The characters that are handled at one go, in a few milliseconds. */
export const ONE_GO = 1_000_000;

const isNested = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** The characters of plain data's keys and text, and one for each value. Counting stops once it is past `limit`. */
export function charactersIn(value: unknown, limit: number): number {
  if (typeof value === 'string') return 1 + value.length;
  let sum = 1;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length && sum <= limit; i++) sum += charactersIn(value[i], limit - sum);
  } else if (isNested(value)) {
    for (const key in value) if ((sum += key.length + charactersIn(value[key], limit - sum)) > limit) break;
  }
  return sum;
}

/** Short values take longer for their length, so a piece is well under what long text could be. */
const PIECE = ONE_GO / 10;

/** Plain data as JSON text between its small parts, which are left to the caller. */
function* piecesOf(value: unknown): Generator<string | { value: unknown; characters: number }> {
  const characters = charactersIn(value, PIECE);
  if (characters <= PIECE || !isNested(value) || 'toJSON' in value) {
    yield { value, characters };
    return;
  }
  const isList = Array.isArray(value);
  let separator = '';
  yield isList ? '[' : '{';
  for (const [key, inner] of isList ? value.entries() : Object.entries(value)) {
    if (inner === undefined && !isList) continue;
    yield isList ? separator : `${separator}${JSON.stringify(key)}:`;
    yield* piecesOf(inner ?? null);
    separator = ',';
  }
  yield isList ? ']' : '}';
}

/** Like `charactersIn`, with other requests served meanwhile. */
export async function charactersInLarge(value: unknown, limit: number): Promise<number> {
  let [sum, sinceTurn] = [0, 0];
  for (const piece of piecesOf(value)) {
    const characters = typeof piece === 'string' ? piece.length : piece.characters;
    if ((sum += characters) > limit) break;
    if ((sinceTurn += characters) > ONE_GO) sinceTurn = await giveWay(0);
  }
  return sum;
}

/** What `JSON.stringify` would write, as bytes outside the heap, with other requests served meanwhile. */
export async function largeJson(value: unknown): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let text = '';
  for (const piece of piecesOf(value)) {
    text += typeof piece === 'string' ? piece : JSON.stringify(piece.value);
    if (text.length < ONE_GO) continue;
    chunks.push(Buffer.from(text));
    text = await giveWay('');
  }
  chunks.push(Buffer.from(text));

  const whole = Buffer.allocUnsafe(chunks.reduce((sum, { length }) => sum + length, 0));
  for (let offset = 0, chunk; (chunk = chunks.shift()); await giveWay()) offset += chunk.copy(whole, offset);
  return whole;
}
