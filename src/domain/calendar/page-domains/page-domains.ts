import type { Instant, Row } from '../../../../entities/columns';
import { PageDomain } from '../../../../entities/page-domain';
import { StoredFile } from '../../../../entities/stored-file';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { PageDomainCreateInput, PageDomainUpdateInput } from '../../../../schema/page-domain';
import { DAY, later } from '../../../platform/clock';
import { invalid, notFound, taken } from '../../../platform/errors';
import { newSecret } from '../../../platform/secrets';
import { forgetChildren } from '../../changes/forget.jobs';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild, inGuildAsSystem } from '../../kernel/write';
import { claimOn } from './host-names';
import { lockDomainName } from './page-domains.sql';

const MAX_DOMAINS = 100;
const CLAIM_MS = 7 * DAY;

export function listPageDomains(reader: Reader) {
  reader.require('MANAGE_PAGES');
  return reader.all(PageDomain);
}

export function lookUpPageDomain(reader: Reader, id: string) {
  reader.require('MANAGE_PAGES');
  return reader.lookUp(PageDomain, id);
}

export async function requirePageDomain(reader: Reader, id: string): Promise<Row<PageDomain>> {
  return (await lookUpPageDomain(reader, id)) ?? Promise.reject(notFound('page domain'));
}

/** Whoever asks. */
export const countUnverifiedDomains = (reader: Reader) => reader.countAll(PageDomain, { verified: false });

const hasLapsed = (claim: Row<PageDomain>, now: Instant) =>
  !claim.verified && later(claim.claimedAt, CLAIM_MS) <= now;

/** Its images go with it. */
async function removeDomain(tx: GuildTransaction, page: PageDomain): Promise<string> {
  await forgetChildren(tx, StoredFile, { domainId: page.id });
  return tx.remove('page_domain.deleted', page, { title: page.domain });
}

/** No transaction takes two guilds, so another guild's lapsed claim is ended in one of its own, beforehand. */
async function endLapsedClaim({ ctx, sql, guildId }: Reader, domain: string): Promise<void> {
  const claim = await claimOn(sql, domain);
  if (!claim || claim.guildId === guildId || !hasLapsed(claim, ctx.now)) return;
  const end = async (tx: GuildTransaction) => {
    const [held] = await tx.find(PageDomain, { domain });
    if (held && hasLapsed(held, tx.now)) await removeDomain(tx, held);
  };
  await inGuildAsSystem(ctx, claim.guildId, end, { auxiliary: true });
}

/** The fields of a fresh claim on a name that nobody holds. */
async function claim(tx: GuildTransaction, domain: string) {
  await lockDomainName(tx.sql, domain);
  if (await claimOn(tx.sql, domain)) throw taken('domain', 'page domain');
  return {
    domain,
    claimedAt: tx.now,
    verified: false,
    verificationToken: newSecret(),
    verificationProblem: null,
  };
}

const isFull = async (reader: Reader) => (await reader.countAll(PageDomain)) >= MAX_DOMAINS;

export async function createPageDomain(
  ctx: Context,
  guildId: string,
  given: Unchecked<PageDomainCreateInput>,
) {
  const reader = await read(ctx, guildId);
  reader.require('MANAGE_PAGES');
  const input = validateInput(PageDomainCreateInput, given);
  if (!(await isFull(reader))) await endLapsedClaim(reader, input.domain);
  return inGuild(ctx, guildId, async (tx) => {
    tx.require('MANAGE_PAGES');
    if (await isFull(tx))
      throw invalid('domain', `cannot be added: a guild holds ${MAX_DOMAINS} page domains`);
    const page = tx.create(PageDomain, { ...input, ...(await claim(tx, input.domain)) });
    tx.record('page_domain.created', page, { title: page.domain });
    return page;
  });
}

/** Another host name is a new claim, and has to be verified afresh. */
export async function updatePageDomain(
  ctx: Context,
  ref: RecordRef,
  given: Unchecked<PageDomainUpdateInput>,
) {
  const reader = await read(ctx, ref.guildId);
  await requirePageDomain(reader, ref.id);
  const { domain, ...branding } = validateInput(PageDomainUpdateInput, given);
  if (domain) await endLapsedClaim(reader, domain);
  return inGuild(ctx, ref.guildId, async (tx) => {
    const page = await tx.get(PageDomain, ref.id, 'MANAGE_PAGES');
    const claimed = domain && domain !== page.domain ? await claim(tx, domain) : {};
    return tx.update(
      'page_domain.updated',
      page,
      { ...branding, ...claimed },
      { title: domain ?? page.domain },
    );
  });
}

export const deletePageDomain = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => removeDomain(tx, await tx.get(PageDomain, ref.id, 'MANAGE_PAGES')));
