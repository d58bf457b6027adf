import { Entity, Unique } from '@mikro-orm/core';
import { type Instant, Text, Timestamp, Uuid } from './columns';
import { References } from './references';
import { User } from './user';

export const IDENTITY_PROVIDERS = ['OIDC', 'DISCORD'] as const;
export type IdentityProvider = (typeof IDENTITY_PROVIDERS)[number];

/** Who a user is at a sign-in provider. It opens their account; the address that comes with it never does. */
@Entity({ tableName: 'identities' })
@Unique({ properties: ['issuer', 'subject'] })
@Unique({ properties: ['userId', 'issuer'] })
export class Identity {
  @Uuid({ primary: true }) id!: string;
  @Text() provider!: IdentityProvider;
  /** A subject means nothing at another issuer, so a change of `OIDC_ISSUER` opens nobody's account to a stranger. */
  @Text() issuer!: string;
  @Text() subject!: string;
  @Text() @References(() => User) userId!: string;
  /** Their address or handle there, by which they know it on their profile. */
  @Text() label!: string;
  @Timestamp() createdAt!: Instant;
}

/** An identity that once opened an account. It is no stranger, so it does not join `OIDC_GUILD_ID` as a new one. */
@Entity({ tableName: 'former_identities' })
export class FormerIdentity {
  /** Of its issuer and subject. */
  @Text({ primary: true }) hash!: string;
}
