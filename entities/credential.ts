import { Entity } from '@mikro-orm/core';
import { type Instant, Text, TextList, Timestamp, Uuid } from './columns';
import { Guild } from './guild';
import { OAuthClient } from './oauth-client';
import { References } from './references';
import { User } from './user';

export const SCOPES = ['read', 'write', 'delete'] as const;
export type Scope = (typeof SCOPES)[number];

/** A `GRANT` has no secret of its own: it holds together the tokens of one app, or stands for a chat link. */
export type CredentialKind = 'API_KEY' | 'SESSION' | 'ACCESS_TOKEN' | 'GRANT';

/** The one door that a token was issued for (RFC 8707). */
export type TokenAudience = 'MCP';

/** Anything that lets a request act as a user. Deleting the row revokes it, and its children with it. */
@Entity({ tableName: 'credentials' })
export class Credential {
  @Uuid({ primary: true }) id!: string;
  @Text() kind!: CredentialKind;
  @Text({ nullable: true, unique: true }) hash: string | null = null;
  @Text({ index: true }) @References(() => User) userId!: string;
  @Text() name!: string;
  @TextList() scopes!: Scope[];
  /** The only guild that it reaches, when bound to one. */
  @Text({ nullable: true, index: true }) @References(() => Guild) guildId: string | null = null;
  /** Without one, it opens every door. */
  @Text({ nullable: true }) audience: TokenAudience | null = null;
  /** Requests count against the parent's limits. */
  @Uuid({ nullable: true, index: true }) @References(() => Credential) parentId: string | null = null;
  /** The app that a grant was made to. */
  @Uuid({ nullable: true, index: true }) @References(() => OAuthClient) clientId: string | null = null;
  @Timestamp({ nullable: true, index: true }) expiresAt: Instant | null = null;
  @Timestamp() createdAt!: Instant;
}
