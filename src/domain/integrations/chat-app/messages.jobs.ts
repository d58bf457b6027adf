import { Job } from '../../kernel/background';
import { type ChatMessage, ChatRateLimit, postMessage } from './chat-api';

/** After so many pauses, a message takes the queue's usual retries, which come to an end. */
export const MAX_PAUSES = 50;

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
