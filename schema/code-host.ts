import { z } from 'zod';
import { listOf } from '../src/platform/validation';
import { ArgsType, Field, InputType, ObjectType, Optional } from './decorators';
import { shapeOf } from './input';
import { ignoreNull, requiredText, webUrl } from './rules';

/** The most that GitHub puts in one event. */
const MAX_COMMITS = 2048;

/** A link that is not fit to show is no reason to lose the commit. */
const linkIfFit = z
  .string()
  .nullable()
  .transform((url) => webUrl.safeParse(url).data);

@ObjectType("A new key for a code host's push hook.")
export class CodeHostKeyType {
  @Field(() => String, 'The key.') key!: string;
  @Field(() => String, 'The URL to give the code host.') url!: string;
}

@InputType('A commit that was pushed.')
export class CommitInput {
  @Field(() => String, 'Its hash.', requiredText(100)) id!: string;
  @Field(() => String, 'Its message, in which `#42` names a task.', z.string()) message!: string;
  @Optional(() => String, 'Its page on the code host.', linkIfFit) url?: string;
  @Optional(() => String, "Its author's name.", ignoreNull(z.string())) author?: string;
}

@ArgsType()
export class PushArgs {
  @Field(() => String, "The guild's code-host key.", z.string()) key!: string;
  @Field(() => [CommitInput], 'Oldest first.', listOf(shapeOf(CommitInput), MAX_COMMITS))
  commits!: CommitInput[];
  @Optional(
    () => Boolean,
    'True unless they went to the default branch. They then finish no task.',
    ignoreNull(z.boolean()),
  )
  otherBranch?: boolean;
}
