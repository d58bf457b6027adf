import type { Instant } from '../../../../entities/columns';
import { plannedStatement, statement } from '../../../platform/database/statement';
import type { GuildRef } from '../../kernel/refs';

// What the sweeps look for. These span guilds and projects, and return only ids, to the service itself.

/** A task waits while it or its project is in the bin. */
const DUE_TO_REPEAT = `
  from tasks t join projects p on p.guild_id = t.guild_id and p.id = t.project_id and not p.in_bin and not p.purging
  where t.repeats_at <= $1 and t.status = 'DONE' and not t.in_bin`;

export const findGuildsWithRepeats = plannedStatement<[now: Instant], GuildRef>(`
  select distinct t.guild_id as "guildId" ${DUE_TO_REPEAT}`);

export const findTasksToRepeat = plannedStatement<
  [now: Instant, guildId: string, limit: number],
  { id: string }
>(`
  select t.id ${DUE_TO_REPEAT} and t.guild_id = $2 order by t.repeats_at, t.number limit $3`);

export const findGuildsToCleanUp = statement<[now: Instant], GuildRef>(`
  select g.id as "guildId" from guilds g,
    lateral (select completed_at from tasks where guild_id = g.id and completed_at is not null and repeats_at is null
             and not as_imported
             and coalesce(spared_until, '-infinity') <= $1::timestamptz - g.task_cleanup_policy * interval '24 hours'
             order by completed_at limit 1) oldest
  where g.task_cleanup_policy is not null
    and oldest.completed_at <= $1::timestamptz - g.task_cleanup_policy * interval '24 hours'`);
