import type { IncomingMessage } from 'node:http';
import { parse as parseForm } from 'node:querystring';
import { AppError, invalid } from '../src/platform/errors';
import { receiveBody, type Sieve } from '../src/platform/intake';
import { parseJson } from '../src/platform/json';
import type { BodyFormat } from './route';
import { formField, withoutNestedLists } from './thin-json';

const MAX_BODY_BYTES = 2 * 1024 * 1024;

export const MEDIA_TYPES: Record<BodyFormat, string> = {
  json: 'application/json',
  form: 'application/x-www-form-urlencoded',
  multipart: 'multipart/form-data',
};

const unsupported = (message: string) => new AppError('UNSUPPORTED_MEDIA_TYPE', message);

const utf8 = new TextDecoder('utf-8', { fatal: true });

function decoderFor(contentType: string) {
  const charset = /;\s*charset="?([\w-]+)/i.exec(contentType)?.[1];
  try {
    return !charset || /^utf-?8$/i.test(charset) ? utf8 : new TextDecoder(charset, { fatal: true });
  } catch {
    throw unsupported(`The charset ${charset} is not known. Send UTF-8.`);
  }
}

/** Decoding drops a byte-order mark. */
async function readText(request: IncomingMessage, limit = MAX_BODY_BYTES, sieve?: Sieve): Promise<string> {
  const decoder = decoderFor(request.headers['content-type'] ?? '');
  const bytes = await receiveBody(request, limit, sieve);
  try {
    return decoder.decode(bytes);
  } catch {
    throw invalid(
      'body',
      `must be valid ${decoder.encoding.toUpperCase()}, or name its charset in Content-Type`,
    );
  }
}

/** Whether a body may be past the usual limit. One that is sent in chunks does not say. */
export const mayBeLarge = ({ headers }: IncomingMessage) =>
  Boolean(headers['transfer-encoding']) || Number(headers['content-length']) > MAX_BODY_BYTES;

/** JSON of up to `maxBytes`, alone or as a form's `payload`, where each byte can take three. */
function readLargeJson(request: IncomingMessage, format: BodyFormat, maxBytes: number): Promise<string> {
  const [thin, payload] = [withoutNestedLists(maxBytes), formField('payload')];
  return format === 'form'
    ? readText(request, 3 * maxBytes, (chunk) => thin(payload(chunk)))
    : readText(request, maxBytes, thin);
}

/** An empty body counts as `{}`, whatever its type. Without `parse`, the text is all that is wanted. */
export async function readBody(
  request: IncomingMessage,
  accepts: BodyFormat[] = ['json'],
  { parse = true, largeBytes = 0 } = {},
): Promise<{ text: string; value: unknown }> {
  const { 'content-type': contentType = '', 'content-encoding': encoding = 'identity' } = request.headers;
  const type = contentType
    .split(';', 1)[0]
    ?.trim()
    .toLowerCase()
    .replace(/\/.+\+json$/, '/json');
  const format = accepts.find((name) => MEDIA_TYPES[name] === type);
  const wrongType = () =>
    unsupported(`Send the body as ${accepts.map((name) => MEDIA_TYPES[name]).join(' or ')}.`);
  if (encoding.toLowerCase() !== 'identity') throw unsupported('Send the body without a Content-Encoding.');
  if (format === 'multipart') return { text: '', value: undefined };
  if (accepts.includes('multipart')) throw wrongType();

  const isLarge = format && largeBytes > 0;
  const text = await (isLarge ? readLargeJson(request, format, largeBytes) : readText(request));
  if (!parse) return { text, value: undefined };
  if (text.trim() === '') return { text, value: {} };
  if (!format) throw wrongType();
  try {
    if (isLarge) return { text, value: JSON.parse(text) };
    return { text, value: format === 'form' ? { ...parseForm(text) } : parseJson(text) };
  } catch (error) {
    // A large body has been thinned out, so a place in it would mislead.
    throw invalid('body', isLarge ? 'must be valid JSON' : (error as Error).message);
  }
}
