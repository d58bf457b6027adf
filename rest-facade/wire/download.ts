import contentDisposition from 'content-disposition';
import type { Request } from 'express';
import parseRange from 'range-parser';
import type { ByteRange } from '../../src/platform/files/store';
import { graphql, query, type ResultOf } from '../graphql';
import { type Call, Reply } from '../route';
import { matchesETag } from '../send';

export const DownloadFields = graphql(`
  fragment DownloadFields on Download {
    id
    name
    size
    contentType
  }
`);

const FileFields = graphql(`
  fragment FileFields on File {
    id
    name
    size
    contentType
  }
`);

/** What every route that answers with a file declares. */
export const sendsFile = {
  headers: { Range: 'One range of bytes.', 'If-Range': "The file's ETag." },
  replies: {
    200: { description: 'The file.', type: '*/*' },
    206: { description: 'The range asked for.', type: '*/*' },
    416: { description: 'The range lies past the end of the file.' },
  },
};

/** A page could load these as its own code, whatever their disposition. */
const RUNNABLE = /(java|ecma|j|live)script|^text\/css$|wasm$/;

/** A header that is malformed, stale or asks for several ranges gets the whole file, as RFC 9110 allows. */
function rangeOf({ headers }: Request, size: number, etag: string): ByteRange | 'unsatisfiable' | undefined {
  if (!headers.range || !/^bytes=/i.test(headers.range) || (headers['if-range'] ?? etag) !== etag)
    return undefined;
  // The parser refuses a suffix that is longer than the file, which means all of it.
  if (Number(/^bytes=-(\d+)$/i.exec(headers.range)?.[1]) > size) return undefined;
  const ranges = parseRange(size, headers.range, { combine: true });
  if (typeof ranges === 'number') return ranges === -1 ? 'unsatisfiable' : undefined;
  return ranges.length === 1 ? ranges[0] : undefined;
}

/** The library would send Latin-1 as it is, which clients read in different ways. */
export const dispositionOf = (name: string, type = 'attachment') =>
  contentDisposition(name, { type, fallback: name.replace(/[^ -~]/gu, '_') });

/** Streams a file that an operation has released. Only an image that is known by its bytes is shown in place. */
export async function sendFile(
  file: ResultOf<typeof DownloadFields>,
  { request, session }: Pick<Call, 'request' | 'session'>,
  { isImage = false, isPublic = false } = {},
): Promise<Reply> {
  // A file's bytes never change, so its id tells them apart.
  const etag = `"${file.id}"`;
  const caching = {
    etag,
    'cache-control': isPublic ? 'public, max-age=31536000, immutable' : 'private, no-cache',
  };
  if (matchesETag(request, etag)) return new Reply(304, caching);
  const range = rangeOf(request, file.size, etag);
  if (range === 'unsatisfiable') return new Reply(416, { 'content-range': `bytes */${file.size}` });

  const headers = {
    ...caching,
    'accept-ranges': 'bytes',
    'content-type': RUNNABLE.test(file.contentType) ? 'application/octet-stream' : file.contentType,
    'content-length': String(range ? range.end - range.start + 1 : file.size),
    'content-disposition': dispositionOf(file.name, isImage ? 'inline' : 'attachment'),
    'content-security-policy': "default-src 'none'; sandbox",
    ...(range && { 'content-range': `bytes ${range.start}-${range.end}/${file.size}` }),
  };
  const body = request.method === 'HEAD' ? undefined : await session.openFile(file.id, range);
  return new Reply(range ? 206 : 200, headers, body);
}

/** The download of a file with a credential. An attachment's `parent` is the path's parameter for its task or ticket. */
export const downloads = (
  source: 'CLOUD_FILE' | 'TASK_ATTACHMENT' | 'TICKET_ATTACHMENT',
  parent?: string,
) => ({
  ...sendsFile,
  document: query('download', FileFields),
  variables: { source: () => source, parentId: ({ path }: Call) => parent && path[parent] },
  answer: sendFile,
});
