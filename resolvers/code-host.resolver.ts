import { CodeHostKeyType, PushArgs } from '../schema/code-host';
import { GuildArgs } from '../schema/common';
import { Args, Ctx, ID, Int, Mutation, Resolver } from '../schema/decorators';
import { createCodeHostKey, deleteCodeHostKey } from '../src/domain/integrations/code-host/code-host-key';
import { notePush } from '../src/domain/integrations/code-host/note-push';
import type { Context } from '../src/domain/kernel/context';

@Resolver()
export class CodeHostResolver {
  @Mutation(
    'write',
    () => CodeHostKeyType,
    'Makes a key for the push hook, in place of any other. Needs `MANAGE_SETTINGS`.',
  )
  codeHostKeyCreate(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return createCodeHostKey(ctx, ref.guildId);
  }

  @Mutation(
    'delete',
    () => ID,
    "Switches the push hook off, and returns the guild's id. Needs `MANAGE_SETTINGS`.",
  )
  codeHostKeyDelete(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return deleteCodeHostKey(ctx, ref.guildId);
  }

  @Mutation(
    'public',
    () => Int,
    'Notes commits in the history of the tasks that they name, and returns how many entries that made.',
  )
  codeHostPush(@Ctx() ctx: Context, @Args(() => PushArgs) push: PushArgs) {
    return notePush(ctx, push.key, push);
  }
}
