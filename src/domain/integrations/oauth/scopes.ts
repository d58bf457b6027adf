import { type Scope, SCOPES } from '../../../../entities/credential';
import { oauthInvalid } from './errors';

/** Some assistants add this to whatever the server names, to get the refresh token that every grant has anyway. */
export const withoutOfflineAccess = (text: string | null | undefined) =>
  (text ?? '')
    .split(' ')
    .filter((word) => word !== 'offline_access')
    .join(' ');

/** Reads a space-separated `scope`. */
export function readScopes(text: string): Scope[] {
  const words = new Set(text.trim().split(/ +/));
  const scopes = SCOPES.filter((scope) => words.has(scope));
  if (scopes.length === words.size) return scopes;
  throw oauthInvalid(
    'invalid_scope',
    'scope',
    `must be one or more of ${SCOPES.join(', ')}, separated by spaces`,
  );
}

export const exceeds = (wanted: Scope[], held: Scope[]) => wanted.some((scope) => !held.includes(scope));
