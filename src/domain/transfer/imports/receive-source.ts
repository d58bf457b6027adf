import { createHash } from 'node:crypto';
import { later } from '../../../platform/clock';
import { invalid } from '../../../platform/errors';
import type { Upload } from '../../../platform/files/upload';
import { asOutage, openObject } from '../../files/stored-files/orphans';
import { noteOrphanObject } from '../../files/stored-files/orphans.sql';
import { FORM_OVERHEAD, LEASE_MS, tooLarge } from '../../files/stored-files/receive-file';
import type { Context } from '../../kernel/context';
import type { Services } from '../../kernel/services';
import { excerpt } from '../../text/plain-text';
import { MAX_IMPORT_BYTES } from '../model';

/** The file of an import. It waits in the store for its turn to be read, so that it takes no memory meanwhile. */
export interface Source {
  key: string;
  name: string;
  size: number;
}

export async function receiveSource(ctx: Context, key: string, upload: Upload): Promise<Source> {
  const { services } = ctx;
  if (upload.announcedBytes > MAX_IMPORT_BYTES + FORM_OVERHEAD) throw tooLarge(MAX_IMPORT_BYTES);
  const file = await upload.take();
  const hash = createHash('sha256');
  let size = 0;
  async function* metered() {
    for await (const chunk of file.bytes) {
      size += chunk.length;
      if (size > MAX_IMPORT_BYTES) throw tooLarge(MAX_IMPORT_BYTES);
      hash.update(chunk);
      yield chunk;
    }
  }
  ctx.memory?.setAside();
  await noteOrphanObject(services.db, key, later(ctx.now, LEASE_MS));
  await services.store.put(key, metered()).catch(asOutage(services));
  if (size === 0) throw invalid('file', 'is empty');
  ctx.idempotency?.include(hash.update(JSON.stringify([...file.fields])).digest('hex'));
  return { key, name: excerpt(file.name.toWellFormed()), size };
}

export async function bytesOf(services: Services, { key, size }: Source): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(size);
  let offset = 0;
  for await (const chunk of (await openObject(services, key)) as AsyncIterable<Buffer>) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
