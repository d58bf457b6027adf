import { Credential } from '../../../entities/credential';
import type { Reader } from '../kernel/reader';
import { escapeText } from './chat-api';
import { findLink } from './links';
import { sendChatMessage } from './messages.jobs';

/** Queues plain text for a member's chat account. False if there is none, or no bot token to write to it with. */
export async function sendDirectMessage(reader: Reader, userId: string, text: string): Promise<boolean> {
  if (!reader.services.settings.SLACK_BOT_TOKEN) return false;
  const link = await findLink(reader, { id: userId });
  if (!link) return false;
  // A notice tells what a task says, so it needs a link that may still read.
  const mayRead = await reader.sql.em.count(Credential, {
    id: link.grantId,
    scopes: { $contains: ['read'] },
    $or: [{ expiresAt: null }, { expiresAt: { $gt: reader.ctx.now } }],
  });
  if (!mayRead) return false;
  await sendChatMessage.enqueue(reader, {
    guildId: reader.guildId,
    channel: link.chatUserId,
    text: escapeText(text),
  });
  return true;
}
