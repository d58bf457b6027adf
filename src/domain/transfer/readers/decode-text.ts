import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { invalid } from '../../../platform/errors';
import { quote } from './values/words';

const wrongEncoding = (tried: string) =>
  invalid(
    'encoding',
    `must name the file's encoding, such as windows-1252 or utf-16le, since it is not text in ${tried}. Only CSV, TSV, JSON and xlsx files can be imported`,
  );

/** A byte-order mark overrules `encoding`. Node's own decoder is not used, since Node 20 gets windows-1252 wrong. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  const label = getBOMEncoding(bytes) ?? encoding;
  let text: string;
  try {
    text = new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError)
      throw invalid('encoding', `must be one such as utf-8 or windows-1252, and not ${quote(encoding)}`);
    throw wrongEncoding(label);
  }
  // UTF-16 without its mark can be valid UTF-8, with a NUL beside each letter.
  if (text.slice(0, 4).includes('\0')) throw wrongEncoding(label);
  return text;
}
