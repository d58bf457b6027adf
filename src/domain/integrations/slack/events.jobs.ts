import { ChatEvent } from '../../../../entities/chat-app';
import { HOUR } from '../../../platform/clock';
import { Job, Sweep } from '../../kernel/background';
import { sendChatMessage } from './messages.jobs';
import { type Order, runCommand } from './run-command';

export const answerMention = new Job<Order & { channel: string; threadTs?: string }>(
  'answer-chat-mention',
  async (ctx, { channel, threadTs, ...order }) => {
    const { services } = ctx;
    const { text, ephemeral } = await runCommand(ctx, order);
    if (!services.settings.SLACK_BOT_TOKEN) return;
    const onlyFor = ephemeral ? order.chatUserId : undefined;
    await sendChatMessage.enqueue({ sql: services.db, services }, { channel, threadTs, text, onlyFor });
  },
  { maxAttempts: 4 },
);

export const forgetChatEvents = new Sweep('forget-chat-events', HOUR, async ({ services, now }) => {
  await services.db.em.nativeDelete(ChatEvent, { expiresAt: { $lte: now } });
});
