import type { Guild } from '../entities/guild';
import { GuildArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Int,
  Mutation,
  OptionalArg,
  Resolver,
  Root,
} from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  CodeHostKeyType,
  CommitInput,
  WebhookDeliveryArgs,
  WebhookDeliveryConnection,
} from '../schema/webhook';
import { createCodeHostKey, deleteCodeHostKey } from '../src/domain/integrations/code-host/code-host-key';
import { notePush } from '../src/domain/integrations/code-host/note-push';
import { rotateWebhookSecret, webhookSecretOf } from '../src/domain/integrations/webhooks/signing';
import { listDeliveries } from '../src/domain/integrations/webhooks/webhook-log';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';

@Resolver(() => GuildType)
export class WebhookResolver {
  @FieldResolver(() => String, 'Verifies signed webhook deliveries. Needs `MANAGE_SETTINGS`.')
  webhookSecret(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @OptionalArg(
      'projectId',
      () => ID,
      "One for this project's webhook only, which needs `MANAGE_PROJECTS` there instead.",
    )
    projectId?: string | null,
  ) {
    return reading(ctx, guild.id, (reader) => webhookSecretOf(reader, projectId));
  }

  @FieldResolver(
    () => WebhookDeliveryConnection,
    "The last 7 days' attempts, newest first. Needs `MANAGE_SETTINGS`.",
  )
  webhookDeliveries(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Args(() => WebhookDeliveryArgs) request: WebhookDeliveryArgs,
  ) {
    return reading(ctx, guild.id, (reader) => listDeliveries(reader, request));
  }

  @Mutation(
    'write',
    () => String,
    "Replaces the guild's and its projects' webhook secrets, and returns the guild's. Needs `MANAGE_SETTINGS`.",
  )
  webhookSecretRotate(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return rotateWebhookSecret(ctx, ref.guildId);
  }
}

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
  codeHostPush(
    @Ctx() ctx: Context,
    @Arg('key', () => String, "The guild's code-host key.") key: string,
    @Arg('commits', () => [CommitInput], 'At most 2,048, oldest first.') commits: CommitInput[],
  ) {
    return notePush(ctx, key, { commits });
  }
}
