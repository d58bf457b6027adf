import { createHmac } from 'node:crypto';
import type { ChatAppRequestInput } from '../../../../schema/chat-app';
import { sameSecret } from '../../../platform/secrets';
import { type Context, unauthenticated } from '../../kernel/context';
import { isRecent } from '../chat-app/signed-requests';

/** Refuses a request that the chat platform did not sign just now. */
export function requireSignature(
  { services, now }: Context,
  { body, timestamp, signature }: ChatAppRequestInput,
): void {
  const secret = services.settings.SLACK_SIGNING_SECRET;
  if (!secret) throw unauthenticated('The chat app is not set up. An operator sets SLACK_SIGNING_SECRET.');
  if (!timestamp || !signature)
    throw unauthenticated('Send X-Slack-Request-Timestamp and X-Slack-Signature.');
  if (!isRecent(timestamp, now))
    throw unauthenticated("X-Slack-Request-Timestamp must be within five minutes of the server's clock.");
  const expected = createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex');
  if (!sameSecret(signature, `v0=${expected}`))
    throw unauthenticated('X-Slack-Signature does not match the body and the signing secret.');
}
