import { invalid } from '../src/platform/errors';
import { type Sieve, tooLarge } from '../src/platform/intake';

// A code host's event is mostly lists of file names, which nothing here reads. They are dropped as the body arrives,
// so that what is held and parsed at one go has few values, however large the body and whatever it holds.

const [QUOTE, BACKSLASH, COMMA, PERCENT, PLUS, SPACE, AMPERSAND] = Buffer.from('"\\,%+ &');
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}');
/** The lists that are kept are the fields of the body itself. */
const KEPT_DEPTH = 2;
const MAX_VALUES = 200_000;

/** Passes JSON of up to `maxBytes` on with its nested lists emptied. */
export function withoutNestedLists(maxBytes: number): Sieve {
  let [bytes, values, depth] = [0, 0, 0];
  let [inText, isEscaped] = [false, false];
  /** The depth of the list that is being emptied, or 0. */
  let emptying = 0;

  function isKept(byte: number): boolean {
    if (inText) {
      inText = isEscaped || byte !== QUOTE;
      isEscaped = !isEscaped && byte === BACKSLASH;
    } else if (byte === QUOTE) {
      inText = true;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      if (depth-- === emptying) emptying = 0;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT || byte === COMMA) {
      if (byte !== COMMA) depth++;
      if (emptying) return false;
      if (byte === OPEN_LIST && depth > KEPT_DEPTH) emptying = depth;
      values++;
      return true;
    }
    return !emptying;
  }

  return (chunk) => {
    if ((bytes += chunk.length) > maxBytes) throw tooLarge(maxBytes);
    const kept = Buffer.allocUnsafe(chunk.length);
    let length = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] as number;
      if (isKept(byte)) kept[length++] = byte;
    }
    if (values > MAX_VALUES)
      throw invalid('body', `must hold at most ${MAX_VALUES} values outside its nested lists`);
    // A copy, since a view would keep the whole chunk's memory.
    return Buffer.from(kept.subarray(0, length));
  };
}

const HEX_DIGITS = Array.from({ length: 256 }, (_, byte) => Number.parseInt(String.fromCharCode(byte), 16));

/** Passes on the decoded value of one field of a form. */
export function formField(name: string): Sieve {
  const opening = Buffer.from(`&${name}=`);
  /** How much of the opening has been seen. The first field has no `&` before it. */
  let seen = 1;
  let [digitsLeft, escaped] = [0, 0];

  return (chunk) => {
    const value = Buffer.allocUnsafe(chunk.length);
    let length = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] as number;
      if (byte === AMPERSAND) seen = 1;
      else if (seen < opening.length) seen = byte === opening[seen] ? seen + 1 : 0;
      else if (byte === PERCENT) [digitsLeft, escaped] = [2, 0];
      else if (digitsLeft === 0) value[length++] = byte === PLUS ? (SPACE as number) : byte;
      else {
        escaped = escaped * 16 + (HEX_DIGITS[byte] as number);
        if (--digitsLeft === 0) value[length++] = escaped;
      }
    }
    return value.subarray(0, length);
  };
}
