import type { Instant } from '../../../../entities/columns';
import { statement } from '../../../platform/database/statement';

// Neither statement reads a guild's data.

/** A team belongs to one guild, which no single guild's lock can see to. */
export const lockChatTeams = statement<[]>(`select pg_advisory_xact_lock(hashtext('chat teams'))`);

/** Returns a row for an event's first copy only. A racing copy waits here until the first commits or fails. */
export const acceptChatEvent = statement<[id: string, expiresAt: Instant], object>(`
  insert into chat_events (id, expires_at) values ($1, $2) on conflict do nothing returning 1`);
