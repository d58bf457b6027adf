import { RESTJSONErrorCodes as Codes, Routes } from 'discord-api-types/v10';
import { z } from 'zod';
import { snowflake } from '../../../../schema/discord';
import { MINUTE } from '../../../platform/clock';
import { digest } from '../../../platform/secrets';
import type { Reader } from '../../kernel/reader';
import { ChatRateLimit } from '../chat-app/chat-rate-limit';
import { askDiscord, callDiscord, DiscordRefusal, hasDiscordApp, isRefusal } from './discord-api';
import { findLinks, identitiesIn } from './links';
import { noticeMessages } from './messages';

const MAX_NONCE = 25;

/**
 * Sends plain text to a member who is on the guild's server, from a job. False if they are not, or if Discord refuses
 * for good. Throws if another attempt may succeed, in which Discord drops what it has taken already under `id`.
 */
export async function sendByDiscord(
  reader: Reader,
  userId: string,
  { id, text }: { id: string; text: string },
) {
  const { services, guildId } = reader;
  const [link] = hasDiscordApp(services) ? await findLinks(reader, [userId]) : [];
  const [identity] = link ? await identitiesIn(reader, { subject: [link.discordUserId] }) : [];
  if (identity?.userId !== userId) return false;
  try {
    const channel = await askDiscord(z.object({ id: snowflake }), services, 'post', Routes.userChannels(), {
      body: { recipient_id: identity.subject },
    });
    for (const [index, message] of noticeMessages(text, services.urls).entries()) {
      const nonce = digest(`${id} ${userId} ${index}`).slice(0, MAX_NONCE);
      const body = { ...message, nonce, enforce_nonce: true };
      await callDiscord(services, 'post', Routes.channelMessages(channel.id), { body });
    }
    return true;
  } catch (error) {
    if (isRefusal(error, Codes.OpeningDirectMessagesTooFast)) throw new ChatRateLimit(MINUTE);
    if (!(error instanceof DiscordRefusal)) throw error;
    services.log.warn({ guildId, reason: error.message }, 'the chat platform refused a message');
    return false;
  }
}
