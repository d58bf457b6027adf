import type { ViewPermission } from './permission';

/** Who may see a kind of record. Reads filter by it, and the record's changes take their audience from it. */
export type Visibility =
  | { to: 'members' }
  /** Holders of the permission in the project that the property names, or guild-wide without one. */
  | { to: 'holders'; of: ViewPermission; in?: 'projectId' | 'id' }
  /** The users named by these properties, each an id or a list of ids. */
  | { to: 'users'; in: readonly string[] }
  /** Whoever sees the record that it belongs to. It is only ever read through that record. */
  | { to: 'parent' };
