import { Entity } from '@mikro-orm/core';
import { Flag, type Instant, Text, Timestamp } from './columns';
import { References } from './references';
import { User } from './user';

@Entity({ tableName: 'sign_in_links' })
export class SignInLink {
  @Text({ primary: true }) hash!: string;
  @Text({ index: true }) @References(() => User) userId!: string;
  /** The new address that the link was mailed to, and that using it verifies. */
  @Text({ nullable: true }) email: string | null = null;
  /** It was asked for without the password of an unconfirmed account, so using it ends all earlier access. */
  @Flag() isRecovery = false;
  @Timestamp({ index: true }) expiresAt!: Instant;
}
