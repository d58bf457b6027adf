import { Entity } from '@mikro-orm/core';
import { Text } from './columns';
import { GuildOwned } from './guild-record';
import type { Visibility } from './visibility';

@Entity({ tableName: 'teams' })
export class Team extends GuildOwned {
  static readonly visibility: Visibility = { to: 'members' };

  @Text({ primary: true }) id!: string;
  @Text() name!: string;
}
