import { z } from 'zod';
import { ChatLink } from '../../../../entities/chat-app';
import type { ChatAppRequestInput } from '../../../../schema/chat-app';
import { anyText, platformId } from '../../../../schema/rules';
import { HOUR, later } from '../../../platform/clock';
import type { Transaction } from '../../../platform/database/database';
import { invalid } from '../../../platform/errors';
import { digest } from '../../../platform/secrets';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import { inGuildAsSystem } from '../../kernel/write';
import { acceptChatEvent } from './chat-app.sql';
import { dropLinks } from './drop-links';
import { answerMention } from './events.jobs';
import { requireSignature } from './signature';
import { guildIdOfTeam } from './teams';

/** The platform retries an event for up to a day. */
const REMEMBER_MS = 48 * HOUR;

const envelope = z.object({ type: z.string(), challenge: z.string().optional() });

const callback = z.object({
  team_id: platformId,
  event_id: z.string().min(1),
  event: z.looseObject({ type: z.string() }),
});

const mention = z.object({
  user: platformId,
  channel: platformId,
  text: anyText(50_000),
  thread_ts: anyText(100).optional(),
});

const deactivation = z.object({ user: z.object({ id: platformId, deleted: z.literal(true) }) });

type Callback = z.output<typeof callback>;

function parse(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw invalid('body', 'must be valid JSON');
  }
}

/** Noted in the transaction that acts on the event, so that a copy which fails leaves the work to the next. */
const isFirstCopy = async ({ now }: Context, sql: Transaction, { team_id, event_id }: Callback) =>
  (await acceptChatEvent(sql, digest(`${team_id} ${event_id}`), later(now, REMEMBER_MS))).length > 0;

async function queueMention(ctx: Context, delivery: Callback): Promise<void> {
  // Two bots could otherwise keep each other going.
  if (delivery.event.bot_id) return;
  const { user, channel, text, thread_ts } = validate(mention, delivery.event);
  const order = {
    teamId: delivery.team_id,
    chatUserId: user,
    // The command is what follows the bot's own name.
    text: text.replace(/^[^<]*<@[^<>]+>[:,]?/, ''),
    deliveryId: digest(delivery.event_id),
  };
  const { services } = ctx;
  await services.db.transaction(async (sql) => {
    if (await isFirstCopy(ctx, sql, delivery))
      await answerMention.enqueue({ sql, services }, { ...order, channel, threadTs: thread_ts });
  });
}

async function unlinkAll(ctx: Context, delivery: Callback, where: { chatUserId?: string }): Promise<void> {
  const guildId = await guildIdOfTeam(ctx.services.db, delivery.team_id);
  if (!guildId) return;
  await inGuildAsSystem(ctx, guildId, async (tx) => {
    if (await isFirstCopy(ctx, tx.sql, delivery)) await dropLinks(tx, await tx.find(ChatLink, where));
  });
}

/** Acknowledges any signed event, acts on those that concern us, and returns the challenge if there is one. */
export async function acceptEvent(
  ctx: Context,
  request: ChatAppRequestInput,
): Promise<{ challenge?: string }> {
  requireSignature(ctx, request);
  const body = parse(request.body);
  const { type, challenge } = validate(envelope, body, 'body');
  if (type === 'url_verification') return { challenge };
  if (type !== 'event_callback') return {};

  const delivery = validate(callback, body);
  const { event } = delivery;
  const deactivated = event.type === 'user_change' && deactivation.safeParse(event).data?.user;
  if (event.type === 'app_mention') await queueMention(ctx, delivery);
  else if (event.type === 'app_uninstalled') await unlinkAll(ctx, delivery, {});
  else if (deactivated) await unlinkAll(ctx, delivery, { chatUserId: deactivated.id });
  return {};
}
