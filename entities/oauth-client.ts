import { Entity } from '@mikro-orm/core';
import { type Instant, Text, TextList, Timestamp, Uuid } from './columns';
import { References } from './references';
import { User } from './user';

/** An app that may ask users for access. */
@Entity({ tableName: 'oauth_clients' })
export class OAuthClient {
  @Uuid({ primary: true }) id!: string;
  @Text({ index: true }) @References(() => User) ownerId!: string;
  @Text() name!: string;
  @TextList() redirectUris!: string[];
  /** Only a confidential client has one. */
  @Text({ nullable: true }) secretHash: string | null = null;
  @Timestamp() createdAt!: Instant;
}
