import { Job } from '../../kernel/background';
import { type ChatMessage, postMessage } from './chat-api';

export const sendChatMessage = new Job<ChatMessage>('send-chat-message', async ({ services }, message) => {
  if (services.settings.SLACK_BOT_TOKEN) await postMessage(services, message);
});
