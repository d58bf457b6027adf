import type { IncomingMessage } from 'node:http';
import { AppError } from '../src/platform/errors';

// An ETag changes with anything that the answer shows. That of a versioned record begins with the version, so
// `If-Match` can be judged by that record alone.

export const IF_MATCH = 'An ETag of this record. Refuses with 412 if the record has a newer version.';

export const versionedETag = (version: number | undefined, hash: string) =>
  version === undefined ? `"${hash}"` : `"v${version}.${hash}"`;

/** No record is ever at this version. */
const NO_VERSION = 0;

/** The version that `If-Match` asks for, if it asks for one. Of several, only the newest can be the present one. */
export function versionWanted({ headers }: IncomingMessage): number | undefined {
  const given = headers['if-match']?.trim();
  if (!given || given === '*') return undefined;
  const versions = given.split(',').map((tag) => /^\s*(?:W\/)?"?v(\d{1,9})\./.exec(tag)?.[1] ?? NO_VERSION);
  return Math.max(...versions.map(Number));
}

/** The version to expect, given the header's and the request's own. Both must hold. */
export const bothOf = (wanted: number, expected: unknown) =>
  (expected ?? wanted) === wanted ? wanted : NO_VERSION;

class PreconditionFailed extends AppError {
  override get status(): number {
    return 412;
  }
}

/** A conflict with `If-Match` is a 412, where one with `expected_version` is a 409. */
export const asPrecondition = (error: AppError) =>
  error.code === 'VERSION_CONFLICT'
    ? new PreconditionFailed(error.code, 'If-Match does not name the present version of this. Read it again.')
    : error;
