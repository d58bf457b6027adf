import { FormerIdentity, Identity } from '../../../../entities/identity';
import type { Transaction } from '../../../platform/database/database';
import { digest } from '../../../platform/secrets';

type Subject = Pick<Identity, 'issuer' | 'subject'>;

const hashOf = ({ issuer, subject }: Subject) => digest(`${issuer} ${subject}`);

/** Takes identities from an account, and remembers that they had one. */
export async function dropIdentities(sql: Transaction, where: { userId: string; id?: string }) {
  for (const identity of await sql.em.createQueryBuilder(Identity).where(where).execute<Subject[]>())
    await sql.em
      .createQueryBuilder(FormerIdentity)
      .insert({ hash: hashOf(identity) })
      .onConflict()
      .ignore()
      .execute();
  await sql.em.nativeDelete(Identity, where);
}

export const isFormerIdentity = async (sql: Transaction, identity: Subject) =>
  (await sql.em.count(FormerIdentity, { hash: hashOf(identity) })) > 0;
