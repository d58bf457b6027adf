import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { request } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';

export const FORM_TYPE = { 'content-type': 'multipart/form-data; boundary=edge' };
export const FORM_END = '\r\n--edge--\r\n';

export const partStart = (disposition = 'name="file"; filename="raw.bin"', headers = '') =>
  `--edge\r\nContent-Disposition: form-data; ${disposition}\r\n${headers}\r\n`;

/** An upload of unannounced length, sent piece by piece. */
export function beginUpload(client, url, start = partStart()) {
  const sending = request(url, {
    method: 'POST',
    headers: { ...FORM_TYPE, authorization: client.authorization },
  });
  sending.on('error', () => {});
  const answer = once(sending, 'response').then(
    async ([response]) => ({ status: response.statusCode, body: await json(response) }),
    (error) => ({ error }),
  );
  sending.write(start);
  return {
    write: (bytes) => sending.write(bytes),
    abort: () => sending.destroy(),
    finish() {
      sending.end(FORM_END);
      return answer;
    },
  };
}

export async function keysOnDisk(dataDir) {
  const entries = await readdir(path.join(dataDir, 'files'), { recursive: true, withFileTypes: true }).catch(
    () => [],
  );
  return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
}
