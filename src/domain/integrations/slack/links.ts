import { randomInt } from 'node:crypto';
import { ChatLink } from '../../../../entities/chat-app';
import type { Row } from '../../../../entities/columns';
import { MINUTE } from '../../../platform/clock';
import { invalid } from '../../../platform/errors';
import { type Context, requireFirstParty } from '../../kernel/context';
import { type RateLimit, rateLimit } from '../../kernel/rate-limit';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild, inGuildAsSystem } from '../../kernel/write';
import { memberNames } from '../../people/members/read-members';
import { lockSingleUseToken, offerGrant, redeem } from '../../people/single-use-tokens/single-use-tokens';
import { dropLinks } from './drop-links';

/** Someone in a chat team. */
export interface ChatUser {
  teamId: string;
  chatUserId: string;
}

const CODE_LIFE_MS = 10 * MINUTE;
/** Without the letters that are mistaken for digits. Twelve of these are 60 bits. */
const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const LINK_ATTEMPTS: RateLimit = { what: 'attempts to link', max: 10, windowMs: 10 * MINUTE };

const newCode = () =>
  Array.from({ length: 12 }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');

/** People retype codes, and paste them with the formatting around them. */
const readCode = (typed: string) =>
  typed
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1');

/** Any of the guild's links, for the service's own use: a member is shown only theirs. */
export const findLink = async (reader: Reader, where: Partial<ChatUser> | { id: string }) =>
  (await reader.children(ChatLink, where).execute<Row<ChatLink>[]>())[0];

/** The link that the code makes can do no more, and lasts no longer, than the credential that asks for it. */
export function createLinkCode(ctx: Context, { guildId }: GuildRef) {
  const { scopes } = requireFirstParty(ctx);
  const code = newCode();
  const offer = {
    terms: { name: 'Chat link', scopes, guildId, clientId: null },
    singleUse: { kind: 'CHAT_LINK_CODE' as const },
    code,
    codeLifeMs: CODE_LIFE_MS,
  };
  return inGuild(ctx, guildId, (tx) => ({ code, expiresAt: offerGrant(ctx, tx.sql, offer) }), {
    secret: true,
  });
}

/** Replaces any earlier link of the member or of the chat user. Returns the member's name. */
export async function redeemLinkCode(ctx: Context, guildId: string, user: ChatUser, typed: string) {
  await rateLimit(ctx, LINK_ATTEMPTS, `${user.teamId} ${user.chatUserId}`);
  return inGuildAsSystem(ctx, guildId, async (tx) => {
    const found = await lockSingleUseToken(tx.sql, tx.now, 'CHAT_LINK_CODE', readCode(typed));
    if (found?.grant.guildId !== guildId || found.singleUse.spentAt)
      throw invalid('That code', 'is unknown, used, expired or for another workspace. Make a new one');
    redeem(found, tx.now);
    const { id: grantId, userId: id } = found.grant;
    await dropLinks(tx, await tx.find(ChatLink, { $or: [{ id }, { chatUserId: user.chatUserId }] }));
    tx.record('chat_link.created', tx.create(ChatLink, { ...user, id, grantId, createdAt: tx.now }));
    return (await memberNames(tx, [id])).get(id);
  });
}

/** Ends the caller's own link, and returns whether there was one. */
export const unlink = (ctx: ContextOrTransaction, { guildId }: GuildRef) =>
  inGuild(ctx, guildId, async (tx) => {
    const links = await tx.find(ChatLink, { id: tx.userId });
    await dropLinks(tx, links);
    return links.length > 0;
  });
