import { SUMMARY_SOURCES } from '../entities/stored-summary';
import { OnTaskArgs } from './comment';
import { ArgsType, enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { Seat } from './member';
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
export class ChatMessageInput {
  @Field(() => ChatRole, 'Who said it.') role!: string;
  @Field(() => String, 'What was said.') content!: string;
}

@ObjectType("A language model's answer to a question about a guild.")
export class ChatAnswerType {
  @Field(() => String, 'Plain text, in which `[1]` cites the first source.') content!: string;
  @Field(() => [SearchResultType], 'What the model was shown.') sources!: SearchResultType[];
  @Field(() => Int, 'What this answer was charged.') tokens!: number;
  @Field(() => AiAllowanceType, "The caller's allowance after it.") allowance!: AiAllowanceType;
}
