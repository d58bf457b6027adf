import { errorFrom, RefusedError, UnreachableError, type WireError } from '../../client/errors';
import { addressOf, type Operation, textOf } from '../../client/request';
import { endpoint } from './endpoint';

interface Sending {
  /** With the share that has been sent, from 0 to 1. */
  onProgress: (share: number) => void;
  idempotencyKey?: string;
  signal?: AbortSignal;
}

/** Runs a mutation whose `$file` is this file. It throws as `request` does, which cannot report an upload's progress. */
export function sendFile<Data, Variables>(
  mutation: Operation<Data, Variables>,
  variables: Omit<NoInfer<Variables>, 'file'>,
  file: File,
  { onProgress, idempotencyKey, signal }: Sending,
): Promise<Data> {
  const form = new FormData();
  form.set('operations', JSON.stringify({ query: textOf(mutation), variables }));
  form.set('map', JSON.stringify({ file: ['variables.file'] }));
  form.set('file', file);

  const request = new XMLHttpRequest();
  request.open('POST', addressOf(endpoint));
  const headers = { ...endpoint.headers, ...(idempotencyKey && { 'idempotency-key': idempotencyKey }) };
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  // Another site could send a form, but not this header.
  request.setRequestHeader('apollo-require-preflight', 'true');
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  signal?.addEventListener('abort', () => request.abort());

  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const { data, errors } = (request.response ?? {}) as { data?: Data; errors?: WireError[] };
      if (errors?.[0]) reject(errorFrom(errors[0]));
      else if (data) resolve(data);
      else if (request.status !== 413) reject(new UnreachableError());
      else
        reject(
          new RefusedError({
            message: 'The file is too large for this server.',
            extensions: { code: 'PAYLOAD_TOO_LARGE' },
          }),
        );
    };
    request.send(form);
  });
}
