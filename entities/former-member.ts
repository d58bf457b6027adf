import { Entity } from '@mikro-orm/core';
import { Text } from './columns';
import { GuildOwned } from './guild-record';

/** What a member or a coworker was called on leaving, to stand under what they wrote. */
@Entity({ tableName: 'former_members' })
export class FormerMember extends GuildOwned {
  @Text({ primary: true }) id!: string;
  @Text() name!: string;
}
