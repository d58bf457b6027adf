import type { IncomingMessage } from 'node:http';
import { parse as parseForm } from 'node:querystring';
import { AppError, invalid } from '../src/platform/errors';
import { receiveBody } from '../src/platform/intake';
import type { BodyFormat } from './route';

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
async function readText(request: IncomingMessage): Promise<string> {
  const decoder = decoderFor(request.headers['content-type'] ?? '');
  const bytes = await receiveBody(request, MAX_BODY_BYTES);
  try {
    return decoder.decode(bytes);
  } catch {
    throw invalid(
      'body',
      `must be valid ${decoder.encoding.toUpperCase()}, or name its charset in Content-Type`,
    );
  }
}

/** An empty body counts as `{}`, whatever its type. Without `parse`, the text is all that is wanted. */
export async function readBody(
  request: IncomingMessage,
  accepts: BodyFormat[] = ['json'],
  { parse = true } = {},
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

  const text = await readText(request);
  if (!parse) return { text, value: undefined };
  if (text.trim() === '') return { text, value: {} };
  if (!format) throw wrongType();
  try {
    return { text, value: format === 'form' ? { ...parseForm(text) } : JSON.parse(text) };
  } catch (error) {
    // The parser's own message may quote the body, and so a secret.
    const position = /position \d+/.exec((error as Error).message);
    throw invalid('body', `must be valid JSON${position ? `; it breaks off at ${position[0]}` : ''}`);
  }
}
