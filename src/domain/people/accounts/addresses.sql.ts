import { statement } from '../../../platform/database/statement';

/** A unique index cannot tell that two spellings are one address, so those who take an address take turns. */
export const lockAddress = statement<[addressKey: string]>(`
  select pg_advisory_xact_lock(hashtext('guildhall.address'), hashtext($1))`);
