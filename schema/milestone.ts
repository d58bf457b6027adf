import { connectionOf } from './common';
import { Field, ID, InputType, ObjectType, Optional } from './decorators';
import { name } from './rules';
import { DateOrDateTime } from './scalars';

@ObjectType("A dated goal that some of a project's tasks lead to.")
export class MilestoneType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ID, 'Its project.') projectId!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => DateOrDateTime, 'When it is due.') dueDate!: string;
}

export const MilestoneConnection = connectionOf('Milestone', () => MilestoneType);

@InputType('Changes to a milestone. What is left out is kept.')
export class MilestoneUpdateInput {
  @Optional(() => String, 'Its name.', name) name?: string;
  @Optional(() => DateOrDateTime, 'When it is due.') dueDate?: string;
}

@InputType('A new milestone.')
export class MilestoneCreateInput {
  @Field(() => String, 'Its name.', name) name!: string;
  @Field(() => DateOrDateTime, 'When it is due.') dueDate!: string;
}
