import type { Row } from '../../../../entities/columns';
import { PageDomain } from '../../../../entities/page-domain';
import { normalHost } from '../../../../schema/host-name';
import type { Sql } from '../../../platform/database/database';

/** The claim on a host name, whichever guild holds it. */
export async function claimOn(sql: Sql, text: string): Promise<Row<PageDomain> | undefined> {
  const domain = normalHost(text);
  if (!domain) return undefined;
  return (await sql.em.createQueryBuilder(PageDomain).where({ domain }).execute<Row<PageDomain>[]>())[0];
}
