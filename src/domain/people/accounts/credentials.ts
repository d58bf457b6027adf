import type { Instant } from '../../../../entities/columns';
import { Credential } from '../../../../entities/credential';
import type { Transaction } from '../../../platform/database/database';
import { newId } from '../../../platform/ids';
import { digest } from '../../../platform/secrets';

type Terms = Pick<Credential, 'kind' | 'userId' | 'name' | 'scopes'> &
  Partial<Pick<Credential, 'guildId' | 'audience' | 'parentId' | 'expiresAt'>>;

/** Stores a credential under the hash of its secret. A grant has no secret. */
export function issueCredential(sql: Transaction, now: Instant, terms: Terms, secret?: string): Credential {
  const hash = secret === undefined ? null : digest(secret);
  const credential = Object.assign(new Credential(), terms, { id: newId(), hash, createdAt: now });
  sql.em.persist(credential);
  return credential;
}
