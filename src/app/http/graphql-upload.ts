import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { invalid } from '../../platform/errors';
import { Upload } from '../../platform/files/upload';
import { noteReceived } from '../../platform/intake';
import { validate } from '../../platform/validation';

const json = (text: unknown): unknown => {
  try {
    return JSON.parse(text as string);
  } catch {
    return text;
  }
};

const form = z.object({
  operations: z.preprocess(json, z.looseObject({ variables: z.record(z.string(), z.unknown()).nullish() })),
  map: z.preprocess(json, z.record(z.string(), z.array(z.string()))),
});

/**
 * Reads a GraphQL multipart request up to its file, and returns the operation with that file among its variables.
 * No input object holds an `Upload`, so it is always a variable of its own.
 */
export async function readUploadRequest(request: IncomingMessage, response: ServerResponse): Promise<object> {
  const upload = new Upload(request, ['operations', 'map']);
  // An operation that is refused never reads its file, which would block the connection.
  response.once('finish', () => void upload.drop());
  const { field, fields } = await upload.peek();
  noteReceived(request, Buffer.from([...fields.values()].join()));
  const { operations, map } = validate(form, Object.fromEntries(fields));
  const paths = Object.values(map).flat();
  const variable =
    paths.length === 1 && Object.hasOwn(map, field) && /^variables\.(\w+)$/.exec(paths.join())?.[1];
  if (!variable)
    throw invalid('map', `must lead the one file to one variable, as {"0": ["variables.file"]} does`);
  return { ...operations, variables: { ...operations.variables, [variable]: upload } };
}
