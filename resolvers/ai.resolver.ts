import type { Guild } from '../entities/guild';
import {
  AiAllowanceType,
  ChatAnswerArgs,
  ChatAnswerType,
  CommentSummaryArgs,
  CommentSummaryType,
} from '../schema/ai';
import { Args, Ctx, FieldResolver, Query, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { allowanceOf } from '../src/domain/integrations/ai/allowance';
import { answerChat, canChat } from '../src/domain/integrations/ai/chat';
import { summariseComments } from '../src/domain/integrations/ai/summaries';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';

// What calls the model is a root field, so that no list or subscription can multiply it.

@Resolver(() => GuildType)
export class AiResolver {
  @FieldResolver(() => AiAllowanceType, "The caller's AI allowance here.")
  aiAllowance(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, (reader) => allowanceOf(reader));
  }

  @FieldResolver(
    () => Boolean,
    'Whether the service has a language model. Without one, `chatAnswer` is refused.',
  )
  hasModel(@Ctx() ctx: Context) {
    return canChat(ctx);
  }

  @Query(
    'read',
    () => CommentSummaryType,
    "Summarises a task's comments. A model's summary is charged to the first caller who asks for it.",
  )
  commentSummary(@Ctx() ctx: Context, @Args(() => CommentSummaryArgs) args: CommentSummaryArgs) {
    return summariseComments(ctx, args, args.operationId);
  }

  @Query(
    'read',
    () => ChatAnswerType,
    'Answers from the tasks and documents that the caller may see, charged to their allowance.',
  )
  chatAnswer(@Ctx() ctx: Context, @Args(() => ChatAnswerArgs) args: ChatAnswerArgs) {
    return answerChat(ctx, args.guildId, args);
  }
}
