import { z } from 'zod';
import { ChatLink } from '../../../../entities/chat-app';
import type { ChatAppRequestInput } from '../../../../schema/chat-app';
import { anyText, platformId } from '../../../../schema/rules';
import { DAY, HOUR, later, SECOND } from '../../../platform/clock';
import type { Transaction } from '../../../platform/database/database';
import { digest } from '../../../platform/secrets';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import { inGuildAsSystem } from '../../kernel/write';
import { parseBody } from '../chat-app/signed-requests';
import { commandIn } from './chat-text';
import { dropLinks } from './drop-links';
import { answerMention } from './events.jobs';
import { requireSignature } from './signature';
import { acceptChatEvent } from './slack.sql';
import { guildIdOfTeam, teamOrOrganisation } from './teams';

/** The platform retries an event for up to a day. */
const REMEMBER_MS = 48 * HOUR;

const envelope = z.looseObject({ type: z.string(), challenge: z.string().optional() });

const installation = z.object({
  team_id: platformId.nullish(),
  enterprise_id: platformId.nullish(),
  user_id: platformId.nullish(),
  is_bot: z.boolean().default(true),
});

const callback = z.object({
  team_id: platformId,
  enterprise_id: platformId.nullish(),
  authorizations: z.array(installation).default([]),
  event_id: z.string().min(1),
  event: z.looseObject({ type: z.string() }),
});

const mention = z.object({
  user: platformId,
  channel: platformId,
  text: anyText(50_000),
  ts: anyText(100).optional(),
  thread_ts: anyText(100).optional(),
  edited: z.object({ ts: anyText(100).optional() }).nullish(),
});

const deactivation = z.object({ user: z.object({ id: platformId, deleted: z.literal(true) }) });

type Callback = z.output<typeof callback>;

/** Noted in the transaction that acts on it, so that a copy which fails leaves the work to the next. */
const isNew = async ({ now }: Context, sql: Transaction, identity: string) =>
  (await acceptChatEvent(sql, digest(identity), later(now, REMEMBER_MS))).length > 0;

const isFirstCopy = (ctx: Context, sql: Transaction, { team_id, event_id }: Callback) =>
  isNew(ctx, sql, `${team_id} ${event_id}`);

/** Where the app is installed. In a shared channel, the envelope's own team may be the other side's. */
function installationOf({ authorizations, team_id, enterprise_id }: Callback) {
  const bot = authorizations.find(({ is_bot }) => is_bot);
  const own = bot ?? authorizations[0];
  return {
    // An app that is installed for a whole organisation has no team of its own.
    teamId: own?.team_id ?? team_id,
    enterpriseId: own ? own.enterprise_id : enterprise_id,
    botId: bot?.user_id ?? undefined,
  };
}

function teamOf({ services }: Context, delivery: Callback): Promise<string> {
  const { teamId, enterpriseId } = installationOf(delivery);
  return teamOrOrganisation(services.db, teamId, enterpriseId);
}

async function queueMention(ctx: Context, delivery: Callback): Promise<void> {
  // Two bots could otherwise keep each other going.
  if (delivery.event.bot_id) return;
  const { user, channel, text, ts, thread_ts, edited } = validate(mention, delivery.event);
  const command = commandIn(text, installationOf(delivery).botId);
  // By the time that so late an edit arrives, we may have forgotten that its message has run.
  const isLateEdit = (Number(edited?.ts) - Number(ts)) * SECOND > DAY;
  if (command === undefined || isLateEdit) return;

  const teamId = await teamOf(ctx, delivery);
  const order = { teamId, chatUserId: user, text: command, deliveryId: digest(delivery.event_id) };
  const { services } = ctx;
  await services.db.transaction(async (sql) => {
    if (!(await isFirstCopy(ctx, sql, delivery))) return;
    // Each edit is an event of its own, about the same message.
    if (ts && !(await isNew(ctx, sql, `message ${teamId} ${channel} ${ts}`))) return;
    await answerMention.enqueue({ sql, services }, { ...order, channel, threadTs: thread_ts });
  });
}

async function unlinkAll(ctx: Context, delivery: Callback, where: { chatUserId?: string }): Promise<void> {
  const guildId = await guildIdOfTeam(ctx.services.db, await teamOf(ctx, delivery));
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
  const { type, challenge, ...body } = validate(envelope, parseBody(request.body), 'body');
  if (type === 'url_verification') return { challenge };
  if (type !== 'event_callback') return {};

  // What concerns a whole organisation may name no team.
  const delivery = validate(callback, { ...body, team_id: body.team_id ?? body.enterprise_id });
  const { event } = delivery;
  const deactivated = event.type === 'user_change' && deactivation.safeParse(event).data?.user;
  if (event.type === 'app_mention') await queueMention(ctx, delivery);
  else if (event.type === 'app_uninstalled') await unlinkAll(ctx, delivery, {});
  else if (deactivated) await unlinkAll(ctx, delivery, { chatUserId: deactivated.id });
  return {};
}
