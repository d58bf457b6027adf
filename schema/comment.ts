import { z } from 'zod';
import { connectionOf } from './common';
import { ArgsType, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { id, ignoreNull, requiredText } from './rules';
import { DateTime } from './scalars';

export const MAX_COMMENT = 10_000;

@ObjectType('A remark on a task.')
export class CommentType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ID, "Its task's id.") taskId!: string;
  @Field(() => ID, 'Who wrote it, whether or not they are still here.') authorId!: string;
  @Field(() => Boolean, 'Whether a language model wrote it.') byAi!: boolean;
  @Field(() => DateTime, 'When it was written. No two comments of a task share a time.') createdAt!: string;
  @Optional(() => DateTime, 'When it was last edited.') editedAt?: string;
}

export const CommentConnection = connectionOf('Comment', () => CommentType);

@ArgsType()
export class OnTaskArgs {
  @Field(() => ID, 'The guild.') guildId!: string;
  @Field(() => ID, 'The task.') taskId!: string;
  @Optional(() => ID, 'If given, the task is found only in this project.') projectId?: string | null;
}

@InputType("A comment's text.")
export class CommentInput {
  @Field(() => String, 'What it says.', requiredText(MAX_COMMENT)) text!: string;
}

@InputType("Finds one of a task's comments by id or by time. It must agree with everything given.")
export class CommentMatch {
  @Optional(() => ID, 'Its id.', ignoreNull(id)) id?: string;
  @Optional(() => DateTime, 'When it was written.', ignoreNull(z.string())) createdAt?: string;
  @Optional(() => ID, 'Who wrote it.', ignoreNull(id)) authorId?: string;
  @Optional(() => String, 'What it now says.', ignoreNull(z.string())) text?: string;
}
