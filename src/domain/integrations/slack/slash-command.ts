import { z } from 'zod';
import type { ChatAppRequestInput } from '../../../../schema/chat-app';
import { platformId } from '../../../../schema/rules';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import { inTime } from '../chat-app/in-time';
import { apologyFor } from '../chat-app/reply';
import { sendChatMessage } from './messages.jobs';
import { type ChatReply, runCommand } from './run-command';
import { requireSignature } from './signature';
import { teamOrOrganisation } from './teams';

const commandForm = z.object({
  team_id: platformId,
  enterprise_id: z.string().optional(),
  user_id: platformId,
  text: z.string().default(''),
  trigger_id: z.string().optional(),
});

const aside = (text: string): ChatReply => ({ text, ephemeral: true });

export async function answerSlashCommand(ctx: Context, request: ChatAppRequestInput): Promise<ChatReply> {
  // The platform checks our certificate with an unsigned request, which does nothing.
  if (/(^|&)ssl_check=[^&]/.test(request.body)) return aside('OK');
  requireSignature(ctx, request);
  const fields = Object.fromEntries(new URLSearchParams(request.body));
  const { team_id, enterprise_id, user_id: chatUserId, text, trigger_id } = validate(commandForm, fields);
  const { services } = ctx;

  const deliveryId = trigger_id && `${request.timestamp} ${request.body}`;
  const running = teamOrOrganisation(services.db, team_id, enterprise_id)
    .then((teamId) => runCommand(ctx, { teamId, chatUserId, text, deliveryId }))
    .catch((error: unknown) => aside(apologyFor(services, error)));
  const reply = await inTime(running);
  if (reply) return reply;
  if (!services.settings.SLACK_BOT_TOKEN)
    return aside('This is taking a while. Check the result in a moment.');

  // The bot need not be in the channel, but it can always write to the caller.
  running
    .then(({ text }) =>
      sendChatMessage.enqueue({ sql: services.db, services }, { channel: chatUserId, text }),
    )
    .catch((err: unknown) => services.log.warn({ err }, 'could not queue a late chat reply'));
  return aside('This is taking a while. The answer will come as a direct message.');
}
