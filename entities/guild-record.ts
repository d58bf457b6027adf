import { Entity } from '@mikro-orm/core';
import { Text, Uuid } from './columns';
import { Guild } from './guild';
import { References } from './references';
import type { Visibility } from './visibility';

/** A row that belongs to one guild and goes with it. */
@Entity({ abstract: true })
export abstract class GuildOwned {
  @Text({ primary: true }) @References(() => Guild) guildId!: string;
}

/** A guild's record whose id is ours, a UUIDv7. */
@Entity({ abstract: true })
export abstract class GuildRecord extends GuildOwned {
  @Uuid({ primary: true }) id!: string;
}

export interface Identified {
  guildId: string;
  id: string;
}

/** What the kernel needs to know of an entity class to read it safely and log its changes. */
export interface RecordClass<T extends Identified> {
  new (): T;
  readonly visibility: Visibility;
}
