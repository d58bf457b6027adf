import { Entity } from '@mikro-orm/core';
import { type Instant, Json, Text, Timestamp } from './columns';
import { Guild } from './guild';
import type { Permission } from './permission';
import { References } from './references';

export type PermissionCheck = [permission: Permission, projectId: string | null];

/** What a command returned and the checks that it passed, or only that it returned a secret. */
export type Outcome = { secret: true } | { secret?: false; result: unknown; checks: PermissionCheck[] };

@Entity({ tableName: 'idempotency_keys' })
export class IdempotencyKey {
  @Text({ primary: true }) caller!: string;
  @Text({ primary: true }) key!: string;
  /** A hash of the request. */
  @Text() fingerprint!: string;
  @Text({ nullable: true, index: true }) @References(() => Guild) guildId!: string | null;
  @Json({ nullable: true }) outcome!: Outcome | null;
  /** The GraphQL data first sent, with a hash of its document, as text. It is stored after the commit, so a crash may leave it out. */
  @Text({ nullable: true }) answer!: string | null;
  @Timestamp({ index: true }) expiresAt!: Instant;
}
