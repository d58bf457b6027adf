import type { Row } from '../../../../entities/columns';
import type { Webhook, WebhookEvent, WebhookMessage } from '../../../../entities/webhook';
import type { WebhookSubscription } from '../../../../entities/webhook-subscription';
import type { Post } from '../../../platform/outgoing-http';
import { isAllowedHost } from '../../../platform/public-addresses';
import type { Reader } from '../../kernel/reader';
import { escapeForDiscord } from '../../text/discord-markdown';
import { describeEvents } from './describe-events';
import { loggingSecrets, signed, subscriptionSecrets } from './signing';
import { payloadFor } from './subscriber';

export type Form = 'discord' | 'slack' | 'signed';

/** Chat services take about a message a second, so a burst of changes goes as the lines of one. */
export const MESSAGES_PER_POST: Record<Form, number> = { discord: 20, slack: 20, signed: 1 };

/** Discord's limit, which suits Slack too. */
const MAX_CHAT_TEXT = 2000;

/** By the host; or, for a relay that the operator has allowed, by the shape of the path. */
export function formOf(url: URL, allowedHosts: readonly string[]): Form {
  if (/(^|\.)discord(app)?\.com$/.test(url.hostname)) return 'discord';
  if (/^hooks\.slack(-gov)?\.com$/.test(url.hostname)) return 'slack';
  if (!isAllowedHost(url, allowedHosts)) return 'signed';
  if (/^\/api(\/v\d+)?\/webhooks\/\d+\/[^/]+\/?$/.test(url.pathname)) return 'discord';
  return /^\/services\/T\w+\/B\w+\/[^/]+\/?$/.test(url.pathname) ? 'slack' : 'signed';
}

const SUPPRESS_EMBEDS = 4;

const CHAT_FORMS = {
  discord: {
    escape: escapeForDiscord,
    link: (url: string) => `<${url}>`,
    post(url: URL, content: string): Post {
      const waiting = new URL(url);
      // Without it Discord answers before it knows whether the message is accepted.
      waiting.searchParams.set('wait', 'true');
      return {
        url: waiting,
        body: JSON.stringify({ content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS }),
      };
    },
  },
  slack: {
    escape: (line: string) => line.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    link: (url: string) => url.replaceAll('&', '&amp;'),
    post: (url: URL, text: string): Post => ({
      url,
      body: JSON.stringify({ text, mrkdwn: false, unfurl_links: false }),
    }),
  },
};

/** Where a webhook's messages go now. */
export interface Target {
  webhook: Row<Webhook>;
  subscription?: Row<WebhookSubscription>;
  url: URL;
  form: Form;
  /** Whether an event that has waited may still be sent. */
  maySend: (event: WebhookEvent) => boolean;
}

async function signedPost(
  reader: Reader,
  { url, webhook, subscription }: Target,
  { id, event }: Row<WebhookMessage>,
) {
  const { type, timestamp, data } = event;
  const [secrets, payload] = subscription
    ? [subscriptionSecrets(reader, subscription), await payloadFor(reader, subscription, event)]
    : [await loggingSecrets(reader, webhook.projectId), { type, timestamp, data }];
  return { url, ...(await signed(reader, secrets, id, payload)) };
}

/** The request for the first of the messages and as many more as fit, and which those are. */
export async function composePost(
  reader: Reader,
  target: Target,
  messages: [Row<WebhookMessage>, ...Row<WebhookMessage>[]],
): Promise<{ post: Post; sent: Row<WebhookMessage>[] }> {
  const { url, form, webhook } = target;
  if (form === 'signed') return { post: await signedPost(reader, target, messages[0]), sent: [messages[0]] };
  const chat = CHAT_FORMS[form];
  const events = messages.map(({ event }) => event);
  const lines = (await describeEvents(reader, webhook, events)).map(({ text, link }) =>
    link ? `${chat.escape(text)} ${chat.link(link)}` : chat.escape(text),
  );
  while (lines.length > 1 && lines.join('\n').length > MAX_CHAT_TEXT) lines.pop();
  return { post: chat.post(url, lines.join('\n')), sent: messages.slice(0, lines.length) };
}
