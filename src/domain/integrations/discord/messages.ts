import {
  type APIButtonComponent,
  type APIEmbed,
  type APIInteractionResponseCallbackData,
  ButtonStyle,
  ComponentType,
  MessageFlags,
} from 'discord-api-types/v10';
import type { Task } from '../../../../entities/task';
import type { Urls } from '../../../platform/settings';
import type { Brief } from '../../kernel/long-text';
import { escapeForDiscord } from '../../text/discord-markdown';
import { andMore, type Card, type Line, type Reply } from '../chat-app/reply';

// Lays replies and notices out within Discord's limits, past which it refuses the whole message.

const MAX = { content: 2000, title: 256, description: 4096, field: 1024 };

export type Message = APIInteractionResponseCallbackData;

const PINGS_NOBODY = { allowed_mentions: { parse: [] } };

/** Escaped and cut, never in the middle of an escape or a character. */
function fit(text: string, max: number): string {
  const escaped = escapeForDiscord(text.toWellFormed());
  return escaped.length <= max ? escaped : `${escaped.slice(0, max - 1).replace(/(?:\\+|\p{Cs})$/u, '')}…`;
}

function listEmbed(lines: Line[], more: number): APIEmbed {
  const shown = lines.map(({ text, url }) =>
    url ? `[${fit(text, MAX.field)}](${url})` : fit(text, MAX.field),
  );
  while (shown.join('\n').length > MAX.description) shown.pop();
  const left = more + lines.length - shown.length;
  return { description: shown.join('\n'), ...(left > 0 && { footer: { text: andMore(left) } }) };
}

const cardEmbed = ({ text, url, description, facts }: Card): APIEmbed => ({
  // A title is never a heading, so the sign before its number needs no escape.
  title: fit(text, MAX.title).replace(/^\\#/, '#'),
  url,
  ...(description && { description: fit(description, MAX.field) }),
  fields: facts.map(([name, value]) => ({ name, value: fit(value, MAX.field), inline: true })),
});

const BUTTONS = [
  { command: 'start', label: 'Start', style: ButtonStyle.Secondary, in: ['TODO'] },
  { command: 'done', label: 'Done', style: ButtonStyle.Success, in: ['TODO', 'IN_PROGRESS'] },
  { command: 'assign', label: 'Assign to me', style: ButtonStyle.Secondary, in: ['TODO', 'IN_PROGRESS'] },
] as const;

/** They name the task by id, since a number would mean another task once the server had another guild. */
const buttonsFor = ({ id, status, inBin }: Brief<Task>, url: string): APIButtonComponent[] => [
  ...BUTTONS.filter((button) => !inBin && button.in.some((each) => each === status)).map(
    ({ command, label, style }) => ({
      type: ComponentType.Button as const,
      style,
      label,
      custom_id: `${command}:${id}`,
    }),
  ),
  { type: ComponentType.Button, style: ButtonStyle.Link, label: 'Open', url },
];

export function replyMessage({ lines, more = 0, task, card }: Reply): Message {
  const [first] = lines;
  if (lines.length > 1 || first?.url) return { ...PINGS_NOBODY, embeds: [listEmbed(lines, more)] };
  const content = fit(first?.text ?? '', MAX.content);
  if (!task || !card) return { ...PINGS_NOBODY, content };
  return {
    ...PINGS_NOBODY,
    content,
    embeds: [cardEmbed(card)],
    components: [{ type: ComponentType.ActionRow, components: buttonsFor(task, card.url) }],
  };
}

/** A notice in as few messages as hold it. Its quotation marks and its links to our own pages stay what they are. */
export function noticeMessages(text: string, { base }: Urls): Message[] {
  const contents: string[] = [];
  for (const line of text.split('\n')) {
    const [quote = ''] = /^> /.exec(line) ?? [];
    const written =
      line.startsWith(`${base}/`) && /^[^\s<>]+$/.test(line)
        ? `<${line}>`
        : quote + fit(line.slice(quote.length), MAX.content - quote.length);
    const last = contents.at(-1);
    if (last !== undefined && last.length + written.length < MAX.content)
      contents.splice(-1, 1, `${last}\n${written}`);
    else if (written) contents.push(written);
  }
  return contents.map((content) => ({ ...PINGS_NOBODY, content, flags: MessageFlags.SuppressEmbeds }));
}
