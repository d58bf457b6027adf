import { isAscii } from 'node:buffer';
import { getHeapStatistics } from 'node:v8';

export const MB = 1024 * 1024;

/** What may be held is a share of this, so that a larger heap serves more and a small one survives. */
export const HEAP_BYTES = getHeapStatistics().heap_size_limit;

/** What a cache spends on an entry, beside its key and value. */
export const ENTRY_BYTES = 200;

const SLOT_BYTES = 16;
const OBJECT_BYTES = 48;
/** Not worth looking through for characters that take two bytes. */
const SHORT_TEXT = 100;

/** About how many bytes of the heap plain data takes. */
export function weightOf(value: unknown): number {
  if (typeof value === 'string') {
    const isWide = value.length > SHORT_TEXT && /[\u0100-\uffff]/.test(value);
    return SLOT_BYTES + value.length * (isWide ? 2 : 1);
  }
  if (typeof value !== 'object' || value === null) return SLOT_BYTES;
  let sum = OBJECT_BYTES;
  if (Array.isArray(value)) for (const item of value) sum += weightOf(item);
  else for (const key in value) sum += weightOf((value as Record<string, unknown>)[key]);
  return sum;
}

const PARSED_OBJECT_BYTES = 64;
/** No body that is taken can hold more, so any further brackets are in its text. */
const MAX_OBJECTS = 2 ** 20;

function countOf(character: string, bytes: Buffer): number {
  const code = character.charCodeAt(0);
  let count = 0;
  for (let at = bytes.indexOf(code); at >= 0 && count < MAX_OBJECTS; at = bytes.indexOf(code, at + 1))
    count++;
  return count;
}

/** The memory that a body takes as text and again once parsed. One wide character doubles a string's size. */
export const weightOfBody = (body: Buffer) =>
  body.length * (isAscii(body) ? 2 : 4) + PARSED_OBJECT_BYTES * (countOf('{', body) + countOf('[', body));
