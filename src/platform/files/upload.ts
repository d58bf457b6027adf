import type { IncomingMessage } from 'node:http';
import { finished, type Readable } from 'node:stream';
import busboy, { type Busboy } from 'busboy';
import { SECOND } from '../clock';
import { type AppError, invalid } from '../errors';

export interface IncomingFile {
  /** The form field that it came in. */
  field: string;
  /** Without any path. */
  name: string;
  contentType: string;
  /** The small fields of those asked for: the ones before it, and all once its bytes have been read. */
  fields: Map<string, string>;
  /** Ends only once the whole form has arrived well. */
  bytes: AsyncIterable<Buffer>;
}

const LIMITS = { files: 1, fields: 50, fieldSize: 1024 * 1024 };
const LINGER_MS = 2 * SECOND;

const cutOff = () => invalid('file', 'was cut off, or is not in a well-formed multipart form');

async function* bytesOf(stream: Readable, formEnd: Promise<AppError | undefined>): AsyncGenerator<Buffer> {
  try {
    yield* stream;
  } catch {
    throw (await formEnd) ?? cutOff();
  }
  const problem = await formEnd;
  if (problem) throw problem;
}

/**
 * The one file of a multipart request, left on the wire until an operation has agreed to take it. It travels as a
 * GraphQL variable; its fields are truly private, so that whatever walks the variables finds nothing in it.
 */
export class Upload {
  readonly #request: IncomingMessage;
  readonly #wantedFields: readonly string[];
  readonly #readInput?: (fields: Map<string, string>) => object;
  #field?: string = 'file';
  #file?: Promise<IncomingFile>;
  #taken = false;

  constructor(
    request: IncomingMessage,
    wantedFields: readonly string[] = [],
    readInput?: (fields: Map<string, string>) => object,
  ) {
    this.#request = request;
    this.#wantedFields = wantedFields;
    this.#readInput = readInput;
  }

  /** What the form's fields add to the operation's input. They may follow the file, so that is read first. */
  async input(): Promise<object> {
    const file = await this.#file;
    return (file && this.#readInput?.(file.fields)) ?? {};
  }

  /** Of the whole request, if it says. */
  get announcedBytes(): number {
    return Number(this.#request.headers['content-length'] ?? 0);
  }

  /** Reads up to where the file begins, in whichever field that is. */
  peek(): Promise<IncomingFile> {
    this.#field = undefined;
    return (this.#file ??= this.#parse());
  }

  async take(): Promise<IncomingFile> {
    if (this.#taken) throw invalid('file', 'can be used only once in a request');
    this.#taken = true;
    const file = await (this.#file ??= this.#parse());
    if (this.#field && file.field !== this.#field)
      throw invalid('file', 'must be the name of the form field that holds the file');
    return file;
  }

  /** Throws the rest away. It waits a moment for the end, since a client that is still sending may miss our answer. */
  drop(): Promise<void> {
    const request = this.#request;
    request.unpipe().resume();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, LINGER_MS);
      finished(request, () => resolve(clearTimeout(timer)));
    });
  }

  #parse(): Promise<IncomingFile> {
    const request = this.#request;
    let form: Busboy;
    try {
      form = busboy({ headers: request.headers, defParamCharset: 'utf8', limits: LIMITS });
    } catch {
      return Promise.reject(invalid('Content-Type', 'must be multipart/form-data with a boundary'));
    }
    const formEnd = new Promise<AppError | undefined>((resolve) => {
      form.on('finish', () => resolve(undefined));
      form.on('filesLimit', () => resolve(invalid('file', 'must be the only file of its request')));
      form.on('fieldsLimit', () => resolve(invalid('body', `must have at most ${LIMITS.fields} fields`)));
      form.on('error', () => {
        resolve(cutOff());
        form.destroy();
      });
    });

    return new Promise((resolve, reject) => {
      const fields = new Map<string, string>();
      form.on('field', (name, value) => this.#wantedFields.includes(name) && fields.set(name, value));
      form.on('file', (field, stream, { filename = '', mimeType }) => {
        // Whoever reads the bytes is told; until then an error must not end the process.
        stream.on('error', () => undefined);
        // Browsers escape a quotation mark in this way.
        const name = filename.replaceAll('%22', '"');
        resolve({ field, name, contentType: mimeType, fields, bytes: bytesOf(stream, formEnd) });
      });
      void formEnd.then((problem) => reject(problem ?? invalid('file', 'is required, with a file name')));
      finished(request, (error) => error && form.destroy(error));
      request.pipe(form);
    });
  }
}
