import { statement } from '../../../platform/database/statement';

/** Guilds write side by side, so those that want one host name take turns on this. */
export const lockDomainName = statement<[domain: string]>(`
  select pg_advisory_xact_lock(hashtextextended('page domain ' || $1, 0))`);
