import type { ViewPermission } from '../../../entities/permission';
import type { Visibility } from '../../../entities/visibility';

// An audience is a list of tokens. Whoever has any one of them is in it, which is as easy to ask in SQL as here.

export const EVERY_MEMBER = '*';

export const holdersOf = (permission: ViewPermission, projectId?: string | null) =>
  projectId ? `${permission} ${projectId}` : permission;

export const theUser = (userId: string) => `user ${userId}`;

/** Who may see a record as it now is. */
export function audienceOf(visibility: Visibility, record: object): string[] {
  const values = record as Record<string, string | string[] | null | undefined>;
  switch (visibility.to) {
    case 'members':
      return [EVERY_MEMBER];
    case 'holders':
      return [holdersOf(visibility.of, visibility.in && (values[visibility.in] as string | null))];
    case 'users':
      return visibility.in.flatMap((property) => values[property] ?? []).map(theUser);
    case 'parent':
      throw new Error('This record is seen through its parent, so the parent must be named.');
  }
}

/** The one predicate that judges a change, for every reader of the log. */
export const isInAudience = (audience: readonly string[], tokens: ReadonlySet<string>, userId: string) =>
  audience.some((token) => tokens.has(token) || token === theUser(userId));
