import { Entity } from '@mikro-orm/core';
import { type Instant, Text, Timestamp } from './columns';
import { References } from './references';
import { User } from './user';

@Entity({ tableName: 'sign_in_links' })
export class SignInLink {
  @Text({ primary: true }) hash!: string;
  @Text({ index: true }) @References(() => User) userId!: string;
  /** The new address that the link was mailed to, and that using it verifies. */
  @Text({ nullable: true }) email: string | null = null;
  @Timestamp({ index: true }) expiresAt!: Instant;
}
