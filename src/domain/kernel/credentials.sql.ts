import type { Instant } from '../../../entities/columns';
import type { CredentialKind, Scope, TokenAudience } from '../../../entities/credential';
import type { CredentialUsage } from '../../../entities/credential-usage';
import { statement } from '../../platform/database/statement';
import { type Head, HEAD_COLUMNS } from './guild-heads.sql';

export interface CredentialRow {
  credentialId: string;
  parentId: string | null;
  kind: CredentialKind;
  /** An app's token has the app's name. */
  name?: string;
  audience?: TokenAudience | null;
  userId: string;
  isOperator: boolean;
  scopes: Scope[];
  boundGuildId: string | null;
  expiresAt: Instant | null;
}

export type Usage = Omit<CredentialUsage, 'credentialId'>;

type OrNulls<T> = T | { [K in keyof T]: null };

const credential = (match: string, guildId: string) => `
  select k.id as "credentialId", k.parent_id as "parentId", k.kind, k.name, k.audience, k.user_id as "userId",
         u.is_operator as "isOperator", k.scopes, k.guild_id as "boundGuildId", k.expires_at as "expiresAt",
         n.hour, n.hourly, n.month, n.monthly, ${HEAD_COLUMNS}
  from credentials k
  join users u on u.id = k.user_id and not u.disabled
  left join credential_usage n on n.credential_id = coalesce(k.parent_id, k.id)
  left join guild_counters c on c.guild_id = ${guildId}
  where ${match} limit 1`;

export type Authenticated = CredentialRow & OrNulls<Usage> & OrNulls<Head>;

/**
 * One round trip gives callers, their request counts and the heads of the guilds that they ask about. The lists go
 * through subqueries so that the planner, blind to their length, settles on one plan and keeps it.
 */
export const findCredentialsByHash = statement<
  [hashes: string[], guildIds: (string | null)[]],
  Authenticated & { place: number }
>(`
  select wanted.place, found.*
  from unnest((select $1::text[]), (select $2::text[])) with ordinality as wanted(hash, guild_id, place),
    lateral (${credential('k.hash = wanted.hash', 'wanted.guild_id')}) found`);

export const findCredentialById = statement<[id: string, guildId: string | null], Authenticated>(
  credential('k.id = $1', '$2'),
);

const LIVE = `
  from credentials
  where id = any((select $1::uuid[])::uuid[]) and (expires_at is null or expires_at > $2)
    and user_id not in (select id from users where disabled)`;

/** Those of the credentials that still count. */
export const findLiveCredentials = statement<[ids: string, now: Instant], { id: string }>(
  `select id ${LIVE}`,
);

export const countLiveCredentials = statement<[ids: string, now: Instant], { count: number }>(
  `select count(*) ${LIVE}`,
);

/** Adds counts in id order, so that two nodes cannot deadlock. A new hour or month starts again. */
export const addUsage = statement<[counts: string], CredentialUsage>(`
  insert into credential_usage as n (credential_id, hour, hourly, month, monthly)
  select k.id, x.hour, x.hourly, x.month, x.monthly
  from json_to_recordset($1) as x(id uuid, hour text, hourly bigint, month text, monthly bigint)
  join credentials k on k.id = x.id
  order by k.id
  for key share of k
  on conflict (credential_id) do update set
    hourly = excluded.hourly + case when n.hour = excluded.hour then n.hourly else 0 end,
    monthly = excluded.monthly + case when n.month = excluded.month then n.monthly else 0 end,
    hour = excluded.hour,
    month = excluded.month
  returning credential_id as "credentialId", hour, hourly, month, monthly`);
