import { Member } from '../../../../entities/member';
import type { Attempt } from '../../../platform/jobs/worker';
import { ChatRateLimit, MAX_PAUSES } from '../../integrations/chat-app/chat-rate-limit';
import { Job } from '../../kernel/background';
import type { Context } from '../../kernel/context';
import { ignoreGone } from '../../kernel/gone';
import { readAsMembers, readAsSystem } from '../../kernel/read';
import { findUser } from '../../people/accounts/users';
import { deliverMail } from '../mail/deliver-mail';
import { hasChatBot, sendByChat } from './chat-notices';
import { channelsOf } from './choices';
import { type Message, Notifier } from './notifier';
import { type ReleasedNotice, tellAsReleased } from './released-notices';
import { writeMessage } from './write-message';

interface Sending extends Message {
  /** How often the chat platform has made it wait. */
  pauses?: number;
  /** Its chat message is out, and only the kinds that do not go that way are left to mail. */
  afterChat?: boolean;
}

/** After this many, a chat platform that is away is passed over for someone who has a mail address. */
const CHAT_ATTEMPTS = 3;

async function send(ctx: Context, message: Sending, attempt: Attempt): Promise<void> {
  const { guildId, userId, batch, pauses = 0, afterChat } = message;
  const { db } = ctx.services;
  const user =
    (await db.em.count(Member, { guildId, id: userId })) > 0 && (await findUser(db, { id: userId }));
  if (!user || user.disabled) return;
  const reader = (await readAsMembers(await readAsSystem(ctx, guildId), [userId])).get(userId);
  if (!reader?.guild.privateMessagesEnabled) return;
  const { chat, mail } = await channelsOf(reader);
  // A booking has mails of its own, with the calendar's invitation.
  const mailed = mail.filter((kind) => kind !== 'BOOKING' && !(afterChat && chat.includes(kind)));

  const triesChat =
    !afterChat && hasChatBot(ctx.services) && (attempt.number <= CHAT_ATTEMPTS || !user.email);
  const direct = triesChat && (await writeMessage(reader, batch, chat));
  try {
    if (direct && (await sendByChat(reader, batch, direct.text.trimEnd()))) {
      // In a job of its own, so that a mail that fails does not repeat the chat message.
      if (mailed.some((kind) => !chat.includes(kind)))
        await sendNotification.enqueue(reader, { ...message, afterChat: true });
      return;
    }
  } catch (error) {
    if (!(error instanceof ChatRateLimit) || pauses >= MAX_PAUSES) throw error;
    return sendNotification.enqueue(reader, { ...message, pauses: pauses + 1 }, { delayMs: error.delayMs });
  }
  const letter = user.email && (await writeMessage(reader, batch, mailed));
  if (user.email && letter) await deliverMail(ctx, { to: user.email, ...letter });
}

async function storeReleased(ctx: Context, notice: ReleasedNotice): Promise<void> {
  const system = await readAsSystem(ctx, notice.guildId).catch(ignoreGone);
  if (!system) return;
  const notifier = new Notifier(system);
  await tellAsReleased(notifier, notice);
  await notifier.finish(sendNotification);
}

/** One member's message for one batch. The job holds only ids, so what they may see is judged when it is sent. */
export const sendNotification: Job<Sending | ReleasedNotice> = new Job(
  'send-notice',
  (ctx, payload, attempt) => ('batch' in payload ? send(ctx, payload, attempt) : storeReleased(ctx, payload)),
  { maxAttempts: 13, mails: true },
);

/** Only ever found in a queue that the first release left behind. */
export const notifyRoles = new Job<ReleasedNotice>('notify-roles', storeReleased);
