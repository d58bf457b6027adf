import type { Instant } from '../../../entities/columns';
import { statement } from '../../platform/database/statement';

export type CredentialHolder = 'OPERATOR' | 'USER' | null;

/** In id order, so that two operators who change each other cannot deadlock. */
const LOCK_USERS = `select from users where id = any($1) order by id for no key update`;

/** Whatever gives or ends access to an account takes this lock first, so that neither overlooks the other. */
export const lockAccounts = statement<[userIds: string[]]>(LOCK_USERS);

/**
 * Like `lockAccounts`, and then asks whether a credential still counts. A member's removal ends those that are bound
 * to the guild, so that is waited for too.
 */
export const lockAccountsFor = statement<
  [userIds: string[], credentialId: string, now: Instant],
  { holder: CredentialHolder }
>(`
  select credential_holder($2, $3) as holder
  from (select count(*) from (${LOCK_USERS}) u) accounts,
    (select count(*) from (
      select from credentials k join members m on m.guild_id = k.guild_id and m.id = k.user_id
      where k.id = $2 for key share of m) m) membership`);
