import { Entity, Index } from '@mikro-orm/core';
import { Flag, type Instant, Text, TextList, Timestamp } from './columns';
import { GuildOwned } from './guild-record';
import { Choice, GivesRights } from './marks';
import { References } from './references';
import { User } from './user';
import type { Visibility } from './visibility';

export const SEATS = ['NONE', 'STARTER', 'PRO'] as const;
export type Seat = (typeof SEATS)[number];

@Entity({ tableName: 'members' })
@Index({ properties: ['id'] }) // An account's guilds.
export class Member extends GuildOwned {
  static readonly visibility: Visibility = { to: 'members' };

  /** The user's id. */
  @Text({ primary: true }) @References(() => User, 'no action') id!: string;
  /** Stands in for the user's name in this guild. */
  @Text({ nullable: true }) nickname: string | null = null;
  /** Without `@everyone`, which every member has. */
  @GivesRights() @TextList() roleIds: string[] = [];
  @GivesRights() @TextList() teamIds: string[] = [];
  @Choice() @Text() seat!: Seat;
  @Flag() bookable = false;
  @Text({ nullable: true }) timezone: string | null = null;
  @Text({ nullable: true }) language: string | null = null;
  @Timestamp() createdAt!: Instant;
}
