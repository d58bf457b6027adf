import type { Guild } from '../entities/guild';
import type { WebhookDelivery } from '../entities/webhook';
import type { WebhookSubscription } from '../entities/webhook-subscription';
import { GuildArgs, PageArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { DateTime } from '../schema/scalars';
import {
  WebhookCreateInput,
  WebhookDeliveryConnection,
  WebhookDeliveryType,
  WebhookType,
  WebhookUpdateInput,
  WebhookWithSecretType,
} from '../schema/webhook';
import {
  listSubscriptions,
  statesOf,
  subscriptionsByIds,
} from '../src/domain/integrations/webhooks/read-subscriptions';
import { retryDelivery, sendTest } from '../src/domain/integrations/webhooks/send-by-hand';
import {
  createSubscription,
  deleteSubscription,
  rotateSubscriptionSecret,
  updateSubscription,
} from '../src/domain/integrations/webhooks/subscriptions';
import { deliveriesTo } from '../src/domain/integrations/webhooks/webhook-log';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { byId } from './loader';

const states = byId(statesOf);

@Resolver(() => GuildType)
export class GuildWebhooksResolver {
  @FieldResolver(() => [WebhookType], "The caller's webhooks and, with `MANAGE_SETTINGS`, other members'.")
  webhooks(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listSubscriptions);
  }

  @FieldResolver(() => WebhookType, 'One webhook.', { nullable: true })
  webhook(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The webhook.') id: string) {
    return reading(ctx, guild.id, async (reader) => (await subscriptionsByIds(reader, [id]))[0]);
  }
}

@Resolver(() => WebhookDeliveryType)
export class WebhookDeliveryResolver {
  @FieldResolver(() => ID, 'The webhook that it went to, unless that is a logging webhook.', {
    nullable: true,
  })
  webhookId(@Root() delivery: WebhookDelivery) {
    return delivery.subscriptionId;
  }
}

@Resolver(() => WebhookType)
export class WebhookSubscriptionResolver {
  @FieldResolver(() => DateTime, 'Since when every attempt has failed.', { nullable: true })
  async failingSince(@Ctx() ctx: Context, @Root() webhook: WebhookSubscription) {
    return (await states.one(ctx, webhook.guildId, webhook.id))?.failingSince;
  }

  @FieldResolver(
    () => Boolean,
    'Whether its receiver has said that it is gone. An update or a test resumes it.',
  )
  async stopped(@Ctx() ctx: Context, @Root() webhook: WebhookSubscription) {
    return (await states.one(ctx, webhook.guildId, webhook.id))?.stopped ?? true;
  }

  @FieldResolver(() => WebhookDeliveryConnection, "The last 7 days' attempts, newest first.", {
    needs: 'read',
  })
  deliveries(
    @Ctx() ctx: Context,
    @Root() webhook: WebhookSubscription,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return reading(ctx, webhook.guildId, (reader) => deliveriesTo(reader, webhook.id, page));
  }

  @Mutation(
    'write',
    () => WebhookWithSecretType,
    'Makes a webhook. Needs the scope `read` too, and `MANAGE_SETTINGS`, or `MANAGE_PROJECTS` in its project, or for `booking.*` alone `MANAGE_BOOKING_LINKS`.',
  )
  webhookCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => WebhookCreateInput) input: WebhookCreateInput,
  ) {
    return createSubscription(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => WebhookType,
    'Changes and resumes a webhook. For its maker, who needs what making it would.',
  )
  webhookUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => WebhookUpdateInput) input: WebhookUpdateInput,
  ) {
    return updateSubscription(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => WebhookWithSecretType,
    'Gives a webhook a new secret. The old one signs too for a day.',
  )
  webhookRotate(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return rotateSubscriptionSecret(ctx, ref);
  }

  @Mutation('write', () => ID, 'Queues a `webhook.test` message, and returns its id. For its maker.')
  webhookTest(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return sendTest(ctx, ref);
  }

  @Mutation(
    'write',
    () => ID,
    "Queues a delivery's message again, and returns that message's id. For the webhook's maker.",
  )
  webhookDeliveryRetry(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return retryDelivery(ctx, ref);
  }

  @Mutation('delete', () => ID, "Deletes a webhook, and returns its id. Another's needs `MANAGE_SETTINGS`.")
  webhookDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteSubscription(ctx, ref);
  }
}
