import type { Row } from '../../../../entities/columns';
import { PageDomain } from '../../../../entities/page-domain';
import { MINUTE } from '../../../platform/clock';
import type { Context } from '../../kernel/context';
import { rateLimit } from '../../kernel/rate-limit';
import { read } from '../../kernel/read';
import type { RecordRef } from '../../kernel/refs';
import type { Services } from '../../kernel/services';
import { inGuild } from '../../kernel/write';
import { requirePageDomain } from './page-domains';

const CHECKS = { what: 'domain checks', max: 30, windowMs: MINUTE };

/** The DNS record that proves control of the host name. */
export const verificationOf = (page: Row<PageDomain>) => ({
  type: 'TXT',
  name: `_guildhall.${page.domain}`,
  value: `guildhall-verification=${page.verificationToken}`,
  problem: page.verificationProblem,
});

async function problemWith(page: Row<PageDomain>, { resolveTxt, log }: Services): Promise<string | null> {
  const { name, value } = verificationOf(page);
  try {
    const records = await resolveTxt(name);
    // Some DNS consoles keep the quotation marks that were pasted with the value.
    if (records.some((record) => record.trim().replace(/^"(.*)"$/, '$1') === value)) return null;
    return records.length > 0
      ? `No TXT record at ${name} has the expected value.`
      : `There is no TXT record at ${name} yet.`;
  } catch (err) {
    log.info({ err }, 'a DNS look-up failed');
    return `The DNS gave no answer for ${name}. Try again later.`;
  }
}

/** Looks for the record. A domain that was verified once stays so. */
export async function verifyPageDomain(ctx: Context, ref: RecordRef) {
  const checked = await requirePageDomain(await read(ctx, ref.guildId), ref.id);
  if (checked.verified) return checked;
  await rateLimit(ctx, CHECKS, ref.guildId);
  const problem = await problemWith(checked, ctx.services);
  return inGuild(ctx, ref.guildId, async (tx) => {
    const page = await tx.get(PageDomain, ref.id, 'MANAGE_PAGES');
    // What was found holds only for the claim that was looked up, and the name may have changed since.
    if (page.verified || page.verificationToken !== checked.verificationToken) return page;
    const result = { verified: !problem, verificationProblem: problem };
    return tx.update('page_domain.updated', page, result, { title: page.domain });
  });
}
