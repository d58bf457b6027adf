import { sendByDiscord } from '../../integrations/discord/direct-message';
import { sendBySlack } from '../../integrations/slack/direct-message';
import type { Reader } from '../../kernel/reader';
import type { Services } from '../../kernel/services';

export const hasChatBot = ({ settings }: Services) =>
  Boolean(settings.SLACK_BOT_TOKEN ?? settings.DISCORD_BOT_TOKEN);

/** Sends a batch's message to the first of the reader's chat accounts that takes it, and returns whether one did. */
export const sendByChat = async (reader: Reader, batch: string, text: string) =>
  (await sendBySlack(reader, reader.userId, text)) ||
  sendByDiscord(reader, reader.userId, { id: batch, text });
