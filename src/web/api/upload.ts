import { errorFrom, type WireError } from '../../client/errors';
import { endpoint } from './endpoint';

type RestError = { message: string } & WireError['extensions'];

/** Sends a file as a form. `fetch` cannot report an upload's progress. */
export function upload(url: string, file: File, onProgress: (share: number) => void): Promise<void> {
  const form = new FormData();
  form.set('file', file);
  const request = new XMLHttpRequest();
  request.open('POST', url);
  for (const [name, value] of Object.entries(endpoint.headers ?? {})) request.setRequestHeader(name, value);
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);

  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      if (request.status === 201) return resolve();
      const refusal = request.response as RestError | null;
      reject(
        refusal?.code
          ? errorFrom({ message: refusal.message, extensions: refusal })
          : new Error('The upload was cut off. The file may be too large, or the connection lost.'),
      );
    };
    request.send(form);
  });
}
