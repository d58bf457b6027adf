import { z } from 'zod';
import { CHANGE_SOURCES } from '../entities/change';
import { connectionOf, TwoWayPageArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { anyText, id, idList, ignoreNull } from './rules';
import { DateTime, Json } from './scalars';

const ChangeSource = enumOf('ChangeSource', 'The door through which a change came.', CHANGE_SOURCES);

@ObjectType('How one field changed.')
export class FieldChangeType {
  @Field(() => String, "The field's name.") field!: string;
  @Optional(() => Json, 'Its value before.') from?: unknown;
  @Optional(() => Json, 'Its value after.') to?: unknown;
  @Optional(
    () => String,
    'For ids, the names that `from` stood for at the time, if the caller may know them.',
  )
  fromLabel?: string;
  @Optional(() => String, 'The same for `to`.') toLabel?: string;
  @Optional(() => Boolean, 'True if the values are secret or long, and were not kept.') withheld?: boolean;
}

@ObjectType("One entry of a task's history.")
export class HistoryEntryType {
  @Field(() => String, 'What happened, such as `task.updated` or `comment.created`.') type!: string;
  @Optional(() => ID, 'Who did it; null if the service did.') actorId?: string;
  @Optional(
    () => String,
    'The app that acted for them, as it called itself; over MCP, also an API key, by its name.',
  )
  appName?: string;
  @Optional(() => ChangeSource, 'Where it came from; null for an entry that is older than this field.')
  source?: string;
  @Field(() => DateTime, 'When.') at!: string;
}

export const HistoryEntryConnection = connectionOf('HistoryEntry', () => HistoryEntryType);

@ObjectType("One entry of a guild's change log.")
export class ChangeType {
  @Field(
    () => String,
    '`task.created`, `label.deleted` and so on. `project.reordered` and `access.changed` mean "read again".',
  )
  type!: string;
  @Field(() => ID, 'The record that changed.') entityId!: string;
  @Optional(
    () => String,
    'What the record, or the one that it is on, was called then. Null once it is deleted.',
  )
  title?: string;
  @Optional(() => ChangeSource, 'Where it came from; null for a change that is older than this field.')
  source?: string;
  @Optional(() => ID, "The record's project, if it has one.") projectId?: string;
  @Optional(() => ID, 'Who did it; null if the service did.') actorId?: string;
  @Optional(
    () => String,
    'The app that acted for them, as it called itself; over MCP, also an API key, by its name.',
  )
  appName?: string;
  @Field(() => DateTime, 'When.') at!: string;
  @Field(() => [FieldChangeType], 'The fields that an update changed.') fields!: FieldChangeType[];
}

export const ChangeConnection = connectionOf('Change', () => ChangeType);

export const typePatterns = idList(anyText(100), 200);

@InputType('Which changes to list. A change must meet every condition given.')
export class ChangeFilter {
  @Optional(
    () => [String],
    'Of any of these types, such as `task.created` or `task.*`.',
    ignoreNull(typePatterns),
  )
  types?: string[];
  @Optional(() => ID, 'In this project, or leaving it.', ignoreNull(id)) projectId?: string;
  @Optional(() => ID, 'Made by this member or coworker.', ignoreNull(id)) actorId?: string;
  @Optional(() => DateTime, 'Made at or after this.', ignoreNull(z.string())) since?: string;
}

@ArgsType()
export class ChangeListArgs extends TwoWayPageArgs {
  @Optional(() => ChangeFilter, 'Which changes.') filter?: ChangeFilter | null;
}

@ArgsType()
export class StreamArgs {
  @Field(() => ID, 'The guild.') guildId!: string;
  @Optional(() => ID, 'Keeps to one project, with guild-wide records and tasks that leave it.') projectId?:
    string | null;
  @Optional(() => String, "`Guild.cursor` or a change's cursor; from now on if left out.") after?:
    string | null;
}
