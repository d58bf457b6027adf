import { UniqueConstraintViolationException } from '@mikro-orm/core';
import type { Row } from '../../../../entities/columns';
import { Identity } from '../../../../entities/identity';
import { User } from '../../../../entities/user';
import type { Sql, Transaction } from '../../../platform/database/database';
import { AppError } from '../../../platform/errors';
import { newId } from '../../../platform/ids';
import type { Context } from '../../kernel/context';
import { askToVerify, lockUsersAt } from '../accounts/addresses';
import { isRecoverable } from '../accounts/recovery';
import { saveUser } from '../accounts/users';
import type { Profile, Subject } from './provider';

export async function findIdentity(
  sql: Sql,
  { issuer, subject }: Subject,
): Promise<Row<Identity> | undefined> {
  return (await sql.em.createQueryBuilder(Identity).where({ issuer, subject }).execute<Row<Identity>[]>())[0];
}

export const identitiesOf = (sql: Sql, userId: string) =>
  sql.em
    .createQueryBuilder(Identity)
    .where({ userId })
    .orderBy({ createdAt: 'asc', id: 'asc' })
    .execute<Row<Identity>[]>();

export const linkedElsewhere = ({ label }: Profile) =>
  new AppError(
    'NAME_TAKEN',
    `${label} is linked to another account. Sign in with it, and unlink it there first.`,
  );

/** Writes the identity now. The database settles a race for it. */
export async function addIdentity(ctx: Context, sql: Transaction, userId: string, profile: Profile) {
  const { provider, issuer, subject, label } = profile;
  try {
    sql.em.create(Identity, { id: newId(), provider, issuer, subject, label, userId, createdAt: ctx.now });
    await sql.flush();
  } catch (error) {
    throw error instanceof UniqueConstraintViolationException ? linkedElsewhere(profile) : error;
  }
}

/**
 * An equal address does not prove that this is the same person, so it never signs in to the account that has it. No second
 * account is made either, since the identity could then not be linked to the first.
 */
async function requireUnusedAddress(sql: Transaction, email: string): Promise<void> {
  if ((await lockUsersAt(sql, email)).some((user) => user.email || isRecoverable(user)))
    throw new AppError(
      'NAME_TAKEN',
      `An account here has the address ${email} already. If it is yours, sign in to it another way, or ask the operator for a sign-in link, and then link this one on your profile.`,
    );
}

/** Opens an account whose way in is this identity. An address that nobody vouches for is asked to be confirmed. */
export async function openAccountFor(ctx: Context, sql: Transaction, profile: Profile, id = newId()) {
  const { name, email, isVerified } = profile;
  if (email) await requireUnusedAddress(sql, email);
  const user = Object.assign(new User(), {
    id,
    name,
    email: (isVerified && email) || null,
    createdAt: ctx.now,
  });
  await saveUser(sql, user);
  await addIdentity(ctx, sql, id, profile);
  if (email && !isVerified) await askToVerify(ctx, sql, user, email);
  return user;
}
