import type { Guild } from '../entities/guild';
import { GuildArgs } from '../schema/common';
import { Args, Ctx, FieldResolver, ID, Mutation, OptionalArg, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { WebhookDeliveryArgs, WebhookDeliveryConnection } from '../schema/webhook';
import { rotateWebhookSecret, webhookSecretOf } from '../src/domain/integrations/webhooks/signing';
import { listDeliveries } from '../src/domain/integrations/webhooks/webhook-log';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';

@Resolver(() => GuildType)
export class WebhookResolver {
  @FieldResolver(() => String, 'Verifies signed webhook deliveries. Needs `MANAGE_SETTINGS`.', { twin: true })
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
    { twin: true },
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
    "Replaces the logging webhooks' secrets, and returns the guild's. The old ones sign too for a day. Needs `MANAGE_SETTINGS`.",
  )
  webhookSecretRotate(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return rotateWebhookSecret(ctx, ref.guildId);
  }
}
