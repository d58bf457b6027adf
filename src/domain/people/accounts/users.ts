import { UniqueConstraintViolationException } from '@mikro-orm/core';
import type { Row } from '../../../../entities/columns';
import { Credential } from '../../../../entities/credential';
import { Guild } from '../../../../entities/guild';
import { Member } from '../../../../entities/member';
import { Password } from '../../../../entities/password';
import { SignInLink } from '../../../../entities/sign-in-link';
import { User } from '../../../../entities/user';
import type { Sql, Transaction } from '../../../platform/database/database';
import { AppError, taken } from '../../../platform/errors';
import { isPlatformId } from '../../../platform/ids';
import { spellingsOf } from '../../../platform/mail-address';
import { type Context, requireOperator } from '../../kernel/context';
import { pageById, type PageRequest } from '../../kernel/paging';

export async function findUser(sql: Sql, where: { id: string }): Promise<Row<User> | undefined> {
  if (!isPlatformId(where.id)) return undefined;
  return (await sql.em.createQueryBuilder(User).where(where).execute<Row<User>[]>())[0];
}

/** For someone who has proved who they are, and so may be told. */
export async function requireEnabled(sql: Sql, userId: string): Promise<void> {
  if ((await findUser(sql, { id: userId }))?.disabled)
    throw new AppError('UNAUTHENTICATED', "Your account is disabled. Ask this server's operator.");
}

/**
 * The accounts that an address names in any spelling: confirmed ones first, and among equals the one spelt as given.
 * Beside its owner's there may be an unconfirmed one, and stored data may hold one for each spelling.
 */
export async function usersAt(sql: Sql, address: string): Promise<Row<User>[]> {
  const spellings = spellingsOf(address);
  const users = await sql.em
    .createQueryBuilder(User)
    .where({ $or: [{ email: spellings }, { unverifiedEmail: spellings }] })
    .execute<Row<User>[]>();
  const rankOf = ({ email, unverifiedEmail }: Row<User>) =>
    (email ? 0 : 2) + Number((email ?? unverifiedEmail) !== address);
  return users.sort((a, b) => rankOf(a) - rankOf(b));
}

export const viewerOf = (ctx: Context) => findUser(ctx.services.db, { id: ctx.caller.userId });

/** The caller's guilds, or the one that their credential is bound to. Nobody is told another user's. */
export async function guildsOf(ctx: Context, userId: string): Promise<Row<Guild>[]> {
  if (userId !== ctx.caller.userId) requireOperator(ctx);
  const { em } = ctx.services.db;
  const memberships = em
    .createQueryBuilder(Member)
    .select('guildId')
    .where({ id: userId, guildId: ctx.caller.boundGuildId ?? undefined });
  return em
    .createQueryBuilder(Guild)
    .where({ id: { $in: memberships.getKnexQuery() } })
    .orderBy({ createdAt: 'asc', id: 'asc' })
    .execute();
}

export function listUsers(ctx: Context, request: PageRequest) {
  requireOperator(ctx);
  return pageById(() => ctx.services.db.em.createQueryBuilder(User).select('*'), isPlatformId, request);
}

/** Writes the user now. The database settles a race for an id or an address. */
export async function saveUser(sql: Transaction, user: User): Promise<User> {
  try {
    sql.em.persist(user);
    await sql.flush();
    return user;
  } catch (error) {
    if (!(error instanceof UniqueConstraintViolationException)) throw error;
    throw taken(/users_\w*email_unique/.test(error.message) ? 'email' : 'id', 'user');
  }
}

export const dropSignInLinks = (sql: Transaction, userId: string) =>
  sql.em.nativeDelete(SignInLink, { userId });

export async function passwordHashOf(sql: Sql, userId: string): Promise<string | undefined> {
  const [password] = await sql.em.createQueryBuilder(Password).where({ userId }).execute<Row<Password>[]>();
  return password?.hash;
}

/** A new password signs the user's other browsers out, and ends the links that whoever knew the old one asked for. */
export async function storePassword(sql: Transaction, userId: string, hash: string, keptSessionId?: string) {
  if (await passwordHashOf(sql, userId)) await dropSignInLinks(sql, userId);
  await sql.em.upsert(Password, { userId, hash });
  await sql.em.nativeDelete(Credential, {
    userId,
    kind: 'SESSION',
    ...(keptSessionId && { id: { $ne: keptSessionId } }),
  });
}
