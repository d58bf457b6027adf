import type { Instant } from '../../../../entities/columns';
import type { ScanStatus } from '../../../../entities/stored-file';
import { statement } from '../../../platform/database/statement';

export const sumFileSizes = statement<[guildId: string], { bytes: number }>(`
  select coalesce(sum(size), 0)::bigint as bytes from files where guild_id = $1`);

/** Takes the longest-waiting file of any guild. Putting its time off keeps other nodes away, but not for good. */
export const claimDueScan = statement<
  [status: ScanStatus, dueBy: Instant, until: Instant],
  { guildId: string; id: string }
>(`
  with due as materialized (
    select guild_id, id from files where scan_status = $1 and scan_due_at <= $2
    order by scan_due_at limit 1 for update skip locked)
  update files f set scan_due_at = $3 from due where f.guild_id = due.guild_id and f.id = due.id
  returning f.guild_id as "guildId", f.id`);
