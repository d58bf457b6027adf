import { Entity } from '@mikro-orm/core';
import { Flag, type Instant, SqlIndex, Text, Timestamp } from './columns';

@Entity({ tableName: 'users' })
@SqlIndex('users_disabled_index', 'users (id) where disabled')
export class User {
  @Text({ primary: true }) id!: string;
  @Text() name!: string;
  /** In lower case, and vouched for by its owner or an operator. */
  @Text({ nullable: true, unique: true }) email: string | null = null;
  /** What they gave on signing up. It names the account for its password and its recovery, and for nothing else. */
  @Text({ nullable: true, unique: true }) unverifiedEmail: string | null = null;
  /** They have given another address since, so that one was probably mistyped and is a stranger's. */
  @Flag({ default: false }) unverifiedEmailReplaced = false;
  @Flag() isOperator = false;
  @Flag() disabled = false;
  @Timestamp() createdAt!: Instant;
}
