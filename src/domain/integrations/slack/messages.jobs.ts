import { Job } from '../../kernel/background';
import { ChatRateLimit, MAX_PAUSES } from '../chat-app/chat-rate-limit';
import { type ChatMessage, postMessage } from './chat-api';

export const sendChatMessage: Job<ChatMessage & { pauses?: number }> = new Job(
  'send-chat-message',
  async ({ services }, { pauses = 0, ...message }) => {
    if (!services.settings.SLACK_BOT_TOKEN) return;
    await postMessage(services, message).catch((error: unknown) => {
      if (!(error instanceof ChatRateLimit) || pauses >= MAX_PAUSES) throw error;
      const again = { ...message, pauses: pauses + 1 };
      return sendChatMessage.enqueue({ sql: services.db, services }, again, { delayMs: error.delayMs });
    });
  },
);
