import { BinFilter, Direction } from './common';
import { ArgsType, Field, ObjectType, Optional } from './decorators';
import { TaskFilter, TaskOrder } from './task-filter';

@ObjectType('A file that is written as it is downloaded.')
export class ExportType {
  @Field(() => String, 'A name to save it under.') name!: string;
  @Field(() => String, 'Its media type.') contentType!: string;
  @Field(
    () => String,
    "Where to download it. The link needs no credential, and lasts 15 minutes or until the caller's ends.",
  )
  url!: string;
  @Field(() => String, 'The token in `url`.') token!: string;
}

@ArgsType()
export class TasksExportArgs {
  @Optional(() => TaskFilter, 'Which tasks.') filter?: TaskFilter | null;
  @Optional(() => BinFilter, 'Binned tasks are left out unless asked for.') bin?:
    keyof typeof BinFilter | null;
  @Optional(() => TaskOrder, 'Board order if left out.') orderBy?: keyof typeof TaskOrder | null;
  @Optional(() => Direction, 'Rising if left out.') direction?: keyof typeof Direction | null;
}
