import { connectionOf } from './common';
import { ArgsType, Field, ID, ObjectType, Optional } from './decorators';
import { DateTime, Json } from './scalars';

@ObjectType('How one field changed.')
export class FieldChangeType {
  @Field(() => String, "The field's name.") field!: string;
  @Optional(() => Json, 'Its value before.') from?: unknown;
  @Optional(() => Json, 'Its value after.') to?: unknown;
  @Optional(() => Boolean, 'True if the values are secret or long, and were not kept.') withheld?: boolean;
}

@ObjectType("One entry of a task's history.")
export class HistoryEntryType {
  @Field(() => String, 'What happened, such as `task.updated` or `comment.created`.') type!: string;
  @Optional(() => ID, 'Who did it; null if the service did.') actorId?: string;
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
  @Optional(() => ID, "The record's project, if it has one.") projectId?: string;
  @Optional(() => ID, 'Who did it; null if the service did.') actorId?: string;
  @Field(() => DateTime, 'When.') at!: string;
  @Field(() => [FieldChangeType], 'The fields that an update changed.') fields!: FieldChangeType[];
}

export const ChangeConnection = connectionOf('Change', () => ChangeType);

@ArgsType()
export class StreamArgs {
  @Field(() => ID, 'The guild.') guildId!: string;
  @Optional(() => ID, 'Keeps to one project, with guild-wide records and tasks that leave it.') projectId?:
    string | null;
  @Optional(() => String, "`Guild.cursor` or a change's cursor; from now on if left out.") after?:
    string | null;
}
