import { Member } from '../../../../entities/member';
import { Task } from '../../../../entities/task';
import { ChatRateLimit } from '../../integrations/chat-app/chat-api';
import { sendDirectMessage } from '../../integrations/chat-app/direct-message';
import { MAX_PAUSES } from '../../integrations/chat-app/messages.jobs';
import { Job } from '../../kernel/background';
import { readAsMembers, readAsSystem } from '../../kernel/read';
import { findUser } from '../../people/accounts/users';
import { deliverMail } from '../mail/deliver-mail';
import { type Cause, writeNotification } from './notification';

interface Notification {
  guildId: string;
  userId: string;
  taskId: string;
  cause: Cause;
  /** How often the chat platform has made it wait. */
  pauses?: number;
}

/** After this many, a chat platform that is away is passed over for someone who has a mail address. */
const CHAT_ATTEMPTS = 3;

/** One person's notification. The job holds only ids, so what they may see is judged when it is sent. */
export const sendNotification: Job<Notification> = new Job(
  'send-notice',
  async (ctx, { guildId, userId, taskId, cause, pauses = 0 }, attempt) => {
    const { db } = ctx.services;
    const user =
      (await db.em.count(Member, { guildId, id: userId })) > 0 && (await findUser(db, { id: userId }));
    if (!user || user.disabled) return;
    const reader = (await readAsMembers(await readAsSystem(ctx, guildId), [userId])).get(userId);
    if (!reader?.guild.privateMessagesEnabled) return;
    const [task] = await reader.byIds(Task, [taskId]);
    const notification = task && !task.inBin && (await writeNotification(reader, task, cause));
    if (!notification) return;
    const triesChat = attempt.number <= CHAT_ATTEMPTS || !user.email;
    try {
      if (triesChat && (await sendDirectMessage(reader, userId, notification.text.trimEnd()))) return;
    } catch (error) {
      if (!(error instanceof ChatRateLimit) || pauses >= MAX_PAUSES) throw error;
      const again = { guildId, userId, taskId, cause, pauses: pauses + 1 };
      return sendNotification.enqueue(reader, again, { delayMs: error.delayMs });
    }
    if (user.email) await deliverMail(ctx, { to: user.email, ...notification });
  },
  { maxAttempts: 13, mails: true },
);
