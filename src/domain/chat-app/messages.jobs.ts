import { Job } from '../kernel/background';
import { type ChatMessage, postMessage } from './chat-api';

export const sendChatMessage = new Job<ChatMessage & { guildId?: string }>(
  'send-chat-message',
  async ({ services: { settings, log } }, { guildId, ...message }) => {
    if (!settings.SLACK_BOT_TOKEN) return;
    const reason = await postMessage(settings, message);
    if (reason) log.warn({ guildId, reason }, 'the chat platform refused a message');
  },
);
