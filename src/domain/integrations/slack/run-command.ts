import { digest } from '../../../platform/secrets';
import { Context } from '../../kernel/context';
import { Idempotency } from '../../kernel/idempotency';
import { read, readAsSystem } from '../../kernel/read';
import { andMore, aside, refusalAside, type Reply } from '../chat-app/reply';
import { escapeText } from './chat-api';
import { firstWord } from './chat-text';
import { TYPED_COMMANDS } from './commands';
import { type ChatUser, findLink, redeemLinkCode } from './links';
import { guildIdOfTeam } from './teams';

export interface Order extends ChatUser {
  text: string;
  /** The same for every delivery of this order, so that it has one effect. */
  deliveryId?: string;
}

export interface ChatReply {
  /** Escaped for the platform. */
  text: string;
  /** Shown to the caller alone. */
  ephemeral: boolean;
}

const HELP = [
  'link CODE: tie your chat account to your Guildhall account',
  ...Object.entries(TYPED_COMMANDS).map(
    ([name, { takes, does }]) => `${name}${takes ? ` ${takes}` : ''}: ${does}`,
  ),
  'help: this list',
].join('\n');

const textOf = ({ lines, more, card }: Reply) =>
  [
    ...lines.map(({ text }) => text),
    more && andMore(more),
    ...(card ? [card.text, card.description, ...card.facts.map((fact) => fact.join(': ')), card.url] : []),
  ]
    .filter(Boolean)
    .join('\n');

async function carryOut(system: Context, { text, deliveryId, ...user }: Order): Promise<Reply> {
  const { services } = system;
  const origin = { address: system.origin.address, source: 'CHAT' } as const;
  const [word, rest] = firstWord(text);
  const name = word.toLowerCase();
  const command = Object.hasOwn(TYPED_COMMANDS, name) ? TYPED_COMMANDS[name] : undefined;
  if (!command && name !== 'link')
    return aside(name && name !== 'help' ? `That is not a command. Try:\n${HELP}` : HELP);

  const guildId = await guildIdOfTeam(services.db, user.teamId);
  if (!guildId)
    return aside(`No workspace is connected to this chat team. An operator can connect ${user.teamId}.`);
  if (!command) {
    const linkedAs = await redeemLinkCode(new Context(services, origin), guildId, user, rest);
    return aside(`You are linked as ${linkedAs}.`);
  }

  const link = await findLink(await readAsSystem(system, guildId), user);
  const ctx = link && (await Context.under(services, origin, link.grantId));
  if (!ctx?.optionalCaller)
    return aside(
      `Link your account first: get a code at ${services.urls.base}/account, then type "link CODE".`,
    );
  ctx.requireScope(command.needs);
  if (deliveryId) ctx.idempotency = new Idempotency(`chat ${digest(deliveryId)}`, text);

  const reader = await read(ctx, guildId);
  const said = await command.run(reader, rest);
  // A personal project's tasks are never read out to a channel.
  const isPersonal = said.projectIds.some((id) => reader.directory.projects.get(id)?.isPersonal);
  return isPersonal || reader.guild.privateResponses ? { ...said, confidential: true } : said;
}

/** Runs what a chat user typed. A refusal is a reply like any other, for their eyes only. */
export async function runCommand(ctx: Context, order: Order): Promise<ChatReply> {
  const said = await carryOut(ctx, order).catch(refusalAside);
  return { text: escapeText(textOf(said)), ephemeral: said.confidential ?? false };
}
