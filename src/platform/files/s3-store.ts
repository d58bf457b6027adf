import { randomUUID } from 'node:crypto';
import { type FileHandle, mkdir, open, unlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { SECOND } from '../clock';
import type { Settings } from '../settings';
import type { ByteRange, FileStore } from './store';

/** Each download holds a socket for as long as its client takes, so the SDK's 50 would soon be used up. */
const AGENT = { keepAlive: true, maxSockets: 1000 };

const CHECK_MS = 3 * SECOND;
const PUT_ATTEMPTS = 3;
const CHUNK_BYTES = 64 * 1024;

const quiet = () => undefined;

function nullIfMissing(error: unknown): null {
  if ((error as Error).name === 'NoSuchKey') return null;
  throw error;
}

/** Unlike the handle's own stream this leaves it open, so that it can be read again. */
async function* chunksOf(file: FileHandle): AsyncGenerator<Buffer> {
  for (let position = 0; ;) {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

async function connect(settings: Settings) {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = settings;
  const { S3 } = await import('@aws-sdk/client-s3');
  return new S3({
    region: settings.AWS_REGION,
    endpoint: settings.S3_ENDPOINT,
    forcePathStyle: settings.S3_FORCE_PATH_STYLE ?? settings.S3_ENDPOINT !== undefined,
    credentials:
      accessKeyId && secretAccessKey
        ? { accessKeyId, secretAccessKey, sessionToken: process.env.AWS_SESSION_TOKEN }
        : undefined,
    // Many compatible services reject the trailing checksums that the SDK would otherwise send.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    // Without a logger it writes to the console, and failures are logged by whoever meets them.
    logger: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    requestHandler: {
      connectionTimeout: 5 * SECOND,
      socketTimeout: 120 * SECOND,
      httpAgent: AGENT,
      httpsAgent: AGENT,
    },
  });
}

export class S3Store implements FileStore {
  private client?: ReturnType<typeof connect>;

  constructor(
    private readonly bucket: string,
    private readonly settings: Settings,
  ) {}

  /**
   * S3 wants the length first, so the bytes pass through a file that has no name. Unlike a multipart upload, that
   * holds no parts in memory and leaves nothing behind after a crash.
   */
  async put(key: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    await mkdir(this.settings.DATA_DIR, { recursive: true });
    const name = path.join(this.settings.DATA_DIR, `upload-${randomUUID()}`);
    const spool = await open(name, 'wx+', 0o600);
    try {
      await unlink(name);
      await writeFile(spool, bytes);
      await this.send(key, spool);
    } finally {
      await spool.close();
    }
  }

  async open(key: string, range?: ByteRange): Promise<Readable | null> {
    const s3 = await this.s3();
    const Range = range && `bytes=${range.start}-${range.end}`;
    const object = await s3.getObject({ Bucket: this.bucket, Key: key, Range }).catch(nullIfMissing);
    return object && (object.Body as Readable);
  }

  /** AWS deletes what is not there without complaint; not every compatible service does. */
  async remove(key: string): Promise<void> {
    await (await this.s3()).deleteObject({ Bucket: this.bucket, Key: key }).catch(nullIfMissing);
  }

  /** Reads a key that is not there. Unlike a look at the bucket, that needs no further right, and its refusal has a reason. */
  async findFault(): Promise<string | undefined> {
    const s3 = await this.s3();
    const abortSignal = AbortSignal.timeout(CHECK_MS);
    try {
      await s3.getObject({ Bucket: this.bucket, Key: randomUUID() }, { abortSignal });
    } catch (error) {
      const { name, message } = error as Error;
      // AWS tells only those who may list the bucket that a key is missing.
      if (name === 'NoSuchKey' || name === 'AccessDenied') return;
      return name === 'NoSuchBucket'
        ? `The bucket "${this.bucket}" of S3_BUCKET does not exist. Files cannot be stored until it is created.`
        : `The bucket "${this.bucket}" of S3_BUCKET cannot be read (${name}: ${message}). Check S3_ENDPOINT, S3_FORCE_PATH_STYLE, AWS_REGION and the keys.`;
    }
  }

  async close(): Promise<void> {
    (await this.client)?.destroy();
  }

  /** The SDK cannot repeat a stream, and a stale connection should not cost a whole upload. */
  private async send(Key: string, spool: FileHandle): Promise<void> {
    const [s3, { size }] = await Promise.all([this.s3(), spool.stat()]);
    for (let attempt = 1; ; attempt++) {
      const Body = Readable.from(chunksOf(spool), { objectMode: false });
      try {
        await s3.putObject({ Bucket: this.bucket, Key, Body, ContentLength: size });
        return;
      } catch (error) {
        if (attempt === PUT_ATTEMPTS) throw error;
      } finally {
        Body.destroy();
      }
    }
  }

  private s3() {
    return (this.client ??= connect(this.settings));
  }
}
