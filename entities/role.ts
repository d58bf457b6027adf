import { Entity } from '@mikro-orm/core';
import { Flag, Text } from './columns';
import { GuildOwned } from './guild-record';
import { GivesRights } from './marks';
import type { Visibility } from './visibility';

/** The role whose id is the guild's is `@everyone`. */
@Entity({ tableName: 'roles' })
export class Role extends GuildOwned {
  static readonly visibility: Visibility = { to: 'members' };

  @Text({ primary: true }) id!: string;
  @Text() name!: string;
  /** The chat platform's bit field, in decimal. */
  @GivesRights() @Text() platformPermissions = '0';
  /** Single sign-on gives it to those in the provider's group of its name, and takes it from others. */
  @Flag({ default: false }) followsGroup = false;
}
