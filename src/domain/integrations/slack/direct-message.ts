import { Credential } from '../../../../entities/credential';
import type { Reader } from '../../kernel/reader';
import { escapeText, postMessage } from './chat-api';
import { findLink } from './links';

/**
 * Sends plain text to a member's chat account, from a job. False if there is no such account or no bot token, or if the
 * platform refuses for good. Throws if another attempt may succeed.
 */
export async function sendBySlack(reader: Reader, userId: string, text: string): Promise<boolean> {
  const { services, guildId } = reader;
  const link = services.settings.SLACK_BOT_TOKEN && (await findLink(reader, { id: userId }));
  if (!link) return false;
  // A notice tells what a task says, so it needs a link that may still read.
  const mayRead = await reader.sql.em.count(Credential, {
    id: link.grantId,
    scopes: { $contains: ['read'] },
    $or: [{ expiresAt: null }, { expiresAt: { $gt: reader.ctx.now } }],
  });
  return mayRead > 0 && postMessage(services, { guildId, channel: link.chatUserId, text: escapeText(text) });
}
