import { Entity } from '@mikro-orm/core';
import { type Instant, Text, Timestamp, Uuid } from './columns';
import { Credential } from './credential';
import { References } from './references';

export type SingleUseTokenKind = 'AUTHORIZATION_CODE' | 'REFRESH_TOKEN' | 'CHAT_LINK_CODE';

/** A secret that can be redeemed once, for as long as its grant lives. A spent one is kept to recognise a replay. */
@Entity({ tableName: 'vouchers' })
export class SingleUseToken {
  @Text({ primary: true }) hash!: string;
  @Text() kind!: SingleUseTokenKind;
  @Uuid({ index: true }) @References(() => Credential) grantId!: string;
  /** When the grant ends once this is redeemed. Until then a new grant lasts only as long as its code. */
  @Timestamp({ nullable: true }) grantEndsAt: Instant | null = null;
  @Text({ nullable: true }) redirectUri: string | null = null;
  @Text({ nullable: true }) codeChallenge: string | null = null;
  @Timestamp({ nullable: true, index: true }) spentAt: Instant | null = null;
}
