import { z } from 'zod';
import { SUMMARY_SOURCES } from '../entities/stored-summary';
import { listOf } from '../src/platform/validation';
import { OnTaskArgs } from './comment';
import { GuildArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { shapeOf } from './input';
import { Seat } from './member';
import { ignoreNull, requiredText } from './rules';
import { DateTime, Long } from './scalars';
import { SearchResultType } from './search';

@ObjectType("A member's tokens in one guild, for this calendar month in UTC.")
export class AiAllowanceType {
  @Field(() => Seat, 'The seat that sets its size.') seat!: string;
  @Optional(() => ID, "A paid seat's id, which is its holder's.") paidSeatId?: string;
  @Field(() => Long, 'What the month allows.') allowanceTokens!: number;
  @Field(() => Long, 'What has been charged.') usedTokens!: number;
  @Field(() => Long, 'What is set aside for calls under way.') reservedTokens!: number;
  @Field(() => Long, 'What is neither.') remainingTokens!: number;
  @Field(() => DateTime, 'When the month began.') periodStart!: string;
  @Field(() => DateTime, 'When the next begins.') periodEnd!: string;
}

const SummarySource = enumOf(
  'SummarySource',
  "Whether a language model wrote a summary, or it is a choice of the comments' own sentences.",
  SUMMARY_SOURCES,
);

@ObjectType("A summary of a task's comments.")
export class CommentSummaryType {
  @Field(() => String, 'Plain text; empty if there are no comments.') summary!: string;
  @Field(() => SummarySource, 'Where the text comes from.') source!: string;
  @Field(() => Int, 'How many comments the task had.') commentCount!: number;
  @Field(() => Int, 'How many of the oldest were left unread, in a very long thread.') omittedCount!: number;
}

@ArgsType()
export class CommentSummaryArgs extends OnTaskArgs {
  @Optional(() => String, 'For a day, a repeat with the same id gets the same answer at no charge.')
  operationId?: string | null;
}

const ChatRole = enumOf('ChatRole', 'Who said something in a conversation.', ['USER', 'ASSISTANT']);

@InputType('One turn of a conversation.')
class ChatMessageInput {
  @Field(() => ChatRole, 'Who said it.') role!: keyof typeof ChatRole;
  @Field(() => String, 'What was said.', requiredText(50_000)) content!: string;
}

const MAX_QUESTION = 2000;

const conversation = listOf(shapeOf(ChatMessageInput), 100)
  .refine((messages) => messages.at(-1)?.role === 'USER', 'must end with a question from the user')
  .refine(
    (messages) => requiredText(MAX_QUESTION).safeParse(messages.at(-1)?.content ?? '?').success,
    `must end with a question of at most ${MAX_QUESTION} characters`,
  );

@ArgsType()
export class ChatAnswerArgs extends GuildArgs {
  @Field(
    () => [ChatMessageInput],
    `The conversation, ending with a question of up to ${MAX_QUESTION.toLocaleString('en')} characters.`,
    conversation,
  )
  messages!: ChatMessageInput[];
  @Optional(
    () => String,
    'For a day, a repeat under it gets the same answer at no charge.',
    ignoreNull(z.string()),
  )
  idempotencyKey?: string;
}

@ObjectType("A language model's answer to a question about a guild.")
export class ChatAnswerType {
  @Field(() => String, 'Plain text, in which `[1]` cites the first source.') content!: string;
  @Field(() => [SearchResultType], 'What the model was shown.') sources!: SearchResultType[];
  @Field(() => Int, 'What this answer was charged.') tokens!: number;
  @Field(() => AiAllowanceType, "The caller's allowance after it.") allowance!: AiAllowanceType;
}
