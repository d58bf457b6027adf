import { Entity } from '@mikro-orm/core';
import { type Instant, Text, TextList, Timestamp, Uuid } from './columns';
import { References } from './references';
import { User } from './user';

/** An app that may ask users for access. */
@Entity({ tableName: 'oauth_clients' })
export class OAuthClient {
  @Uuid({ primary: true }) id!: string;
  /** An app that registered itself, or that a metadata document describes, has none. */
  @Text({ nullable: true, index: true }) @References(() => User) ownerId: string | null = null;
  @Text() name!: string;
  @TextList() redirectUris!: string[];
  /** Only a confidential client has one. */
  @Text({ nullable: true }) secretHash: string | null = null;
  /** The address of its metadata document, which is the `client_id` that it sends. */
  @Text({ nullable: true, unique: true }) metadataUrl: string | null = null;
  @Timestamp({ nullable: true }) metadataReadAt: Instant | null = null;
  /** When an app without an owner is dropped. It moves on while anyone has authorised the app. */
  @Timestamp({ nullable: true, index: true }) expiresAt: Instant | null = null;
  @Timestamp() createdAt!: Instant;
}
