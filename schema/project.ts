import { z } from 'zod';
import { TASK_STATUSES } from '../entities/project';
import { listOf } from '../src/platform/validation';
import { connectionOf } from './common';
import { enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { shapeOf } from './input';
import { clearable, id, ignoreNull, name, uuid, webUrl } from './rules';
import { DateTime } from './scalars';

export const TaskStatus = enumOf(
  'TaskStatus',
  'How far along a task is. Every column has one.',
  TASK_STATUSES,
);

@ObjectType('A column of a board.')
export class ColumnType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => TaskStatus, 'The status of the tasks in it.') status!: string;
}

@ObjectType('A board of tasks, with its milestones and documents.')
export class ProjectType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => Boolean, 'Whether it is the project that every guild has and keeps.') isDefault!: boolean;
  @Field(() => Boolean, 'Whether only its creator, and those it is shared with, can see it.')
  isPersonal!: boolean;
  @Field(() => ID, 'Who made it, or inherited it.') creatorId!: string;
  @Optional(() => ID, 'The member who manages it, which grants nothing.') managerId?: string;
  @Field(() => Boolean, 'Whether it is in the bin.') inBin!: boolean;
  @Optional(() => DateTime, 'When the bin will purge it.') deleteAt?: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
}

export const ProjectConnection = connectionOf('Project', () => ProjectType);

export const MAX_COLUMNS = 50;

@InputType('A column. An existing one is recognised by its id, else by its name, and keeps its tasks.')
export class ColumnInput {
  @Optional(() => ID, 'The id of an existing column.', ignoreNull(uuid)) id?: string;
  @Field(() => String, 'Its name.', name) name!: string;
  @Optional(
    () => TaskStatus,
    'If left out: to do for the first, done for the last, in progress between.',
    ignoreNull(z.enum(TaskStatus)),
  )
  status?: keyof typeof TaskStatus;
}

@InputType('What a new and a changed project have in common.')
abstract class ProjectFieldsInput {
  @Optional(() => Boolean, 'Whether it is personal. Only its creator changes that.') isPersonal?: boolean;
  @Optional(() => ID, 'The member who manages it.', clearable(id)) managerId?: string | null;
  @Optional(() => String, 'Where its changes are posted.', clearable(webUrl)) loggingWebhookUrl?:
    string | null;
  @Optional(
    () => [ColumnInput],
    'All columns, in order. A status left without one gets its default.',
    listOf(shapeOf(ColumnInput), MAX_COLUMNS).nullable(),
  )
  columns?: ColumnInput[] | null;
}

@InputType('A new project.')
export class ProjectCreateInput extends ProjectFieldsInput {
  @Field(() => String, 'Its name.', name) name!: string;
}

@InputType('Changes to a project. What is left out is kept.')
export class ProjectUpdateInput extends ProjectFieldsInput {
  @Optional(() => String, 'Its name.', name) name?: string;
  @Optional(() => Boolean, 'Puts it in the bin, or restores it.') inBin?: boolean;
}
