import type { Instant, Row } from '../../../entities/columns';
import { Grant } from '../../../entities/grant';
import { Guild } from '../../../entities/guild';
import type { GuildCounter } from '../../../entities/guild-counter';
import { Member } from '../../../entities/member';
import { Project } from '../../../entities/project';
import { Role } from '../../../entities/role';
import { statement } from '../../platform/database/statement';
import type { CredentialHolder } from './accounts.sql';
import { columnsOf, jsonRows } from './select-list';

/** Where a guild stands. */
export type Head = Pick<GuildCounter, 'epoch' | 'counter' | 'accessVersion' | 'prunedThrough'>;

export const HEAD_COLUMNS = `c.epoch, c.counter, c.access_version as "accessVersion", c.pruned_through as "prunedThrough"`;

export const findHead = statement<[guildId: string], Head>(`
  select ${HEAD_COLUMNS} from guild_counters c where c.guild_id = $1`);

export type LockedHead = Head & Pick<GuildCounter, 'lastTaskNumber'>;

/** Takes the guild's lock and then, in the same round trip, asks whether the writer's credential still counts. */
export const lockHead = statement<
  [guildId: string, credentialId: string | null, now: Instant],
  LockedHead & { holder: CredentialHolder }
>(`
  with head as materialized (
    select ${HEAD_COLUMNS}, c.last_task_number as "lastTaskNumber"
    from guild_counters c where c.guild_id = $1 for update)
  select head.*, credential_holder($2, $3) as holder from head`);

export interface DirectoryRows extends Pick<Head, 'epoch' | 'accessVersion'> {
  guild: [Row<Guild>];
  projects: Row<Project>[];
  roles: Row<Role>[];
  grants: Row<Grant>[];
}

/** One statement, so that the rows all belong to the access version that comes with them. */
export const findDirectory = statement<[guildId: string], DirectoryRows>(`
  select c.epoch, c.access_version as "accessVersion",
    ${jsonRows(`select ${columnsOf(Guild, 'g')} from guilds g where g.id = $1`)} as guild,
    ${jsonRows(`select ${columnsOf(Project, 'p')} from projects p where p.guild_id = $1 and not p.purging
                order by p.is_default desc, p.id`)} as projects,
    ${jsonRows(`select ${columnsOf(Role, 'o')} from roles o where o.guild_id = $1 order by o.id`)} as roles,
    ${jsonRows(`select ${columnsOf(Grant, 'a')} from grants a where a.guild_id = $1`)} as grants
  from guild_counters c where c.guild_id = $1`);

export const findMembers = statement<[guildId: string, userIds: string[]], Row<Member>>(`
  select ${columnsOf(Member, 'm')} from members m where m.guild_id = $1 and m.id = any($2)`);

/** What the guild calls its members, its coworkers and those who have left, in that order. */
export const findNames = statement<[guildId: string, ids: string[]], { id: string; name: string | null }>(`
  select wanted.id, coalesce(
    (select coalesce(m.nickname, u.name) from members m join users u using (id) where m.guild_id = $1 and m.id = wanted.id),
    (select name from coworkers c where c.guild_id = $1 and c.id::text = wanted.id),
    (select name from former_members f where f.guild_id = $1 and f.id = wanted.id)) as name
  from unnest((select $2::text[])) as wanted(id)`);

/** Comes before a member or a coworker is deleted. */
export const keepName = statement<[guildId: string, id: string, name: string]>(`
  insert into former_members (guild_id, id, name) values ($1, $2, $3)
  on conflict (guild_id, id) do update set name = excluded.name`);
