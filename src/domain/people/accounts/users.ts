import { UniqueConstraintViolationException } from '@mikro-orm/core';
import type { Row } from '../../../../entities/columns';
import { Credential } from '../../../../entities/credential';
import { Guild } from '../../../../entities/guild';
import { Member } from '../../../../entities/member';
import { Password } from '../../../../entities/password';
import { SignInLink } from '../../../../entities/sign-in-link';
import { User } from '../../../../entities/user';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { email } from '../../../../schema/rules';
import { UserCreateInput, UserUpdateInput } from '../../../../schema/user';
import type { Sql, Transaction } from '../../../platform/database/database';
import { invalid, notFound, taken } from '../../../platform/errors';
import { isPlatformId, newId } from '../../../platform/ids';
import { hashPassword } from '../../../platform/passwords';
import { type Context, requireOperator } from '../../kernel/context';
import { changesTo } from '../../kernel/diff';
import { pageById, type PageRequest } from '../../kernel/paging';
import { inAccounts } from '../../kernel/write';
import { announceName } from './announce-name';

export async function findUser(
  sql: Sql,
  where: { id: string } | { email: string } | { unverifiedEmail: string },
): Promise<Row<User> | undefined> {
  if ('id' in where && !isPlatformId(where.id)) return undefined;
  return (await sql.em.createQueryBuilder(User).where(where).execute<Row<User>[]>())[0];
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

/** Writes the user now. Accounts share no lock, so it is the database that settles a race for an id or an address. */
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

/** Links that were mailed to the address before must not outlive it. */
export async function setAddress(sql: Transaction, user: User, email: string | null): Promise<User> {
  await dropSignInLinks(sql, user.id);
  return saveUser(sql, Object.assign(user, { email, unverifiedEmail: null }));
}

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

export async function createUser(ctx: Context, given: Unchecked<UserCreateInput>) {
  requireOperator(ctx);
  const { id, password, ...input } = validateInput(UserCreateInput, given);
  const hash = password && (await hashPassword(password));
  return inAccounts(ctx, async (sql) => {
    const user = new User();
    await saveUser(
      sql,
      Object.assign(user, changesTo(user, input), { id: id ?? newId(), createdAt: ctx.now }),
    );
    if (hash) await storePassword(sql, user.id, hash);
    return user;
  });
}

export async function updateUser(ctx: Context, id: string, given: Unchecked<UserUpdateInput>) {
  const operator = requireOperator(ctx);
  const { password, ...input } = validateInput(UserUpdateInput, given);
  const hash = password && (await hashPassword(password));
  const before = await findUser(ctx.services.db, { id });
  const updated = await inAccounts(ctx, async (sql) => {
    const user = isPlatformId(id) ? await sql.em.findOne(User, id) : null;
    if (!user) throw notFound('user');
    const changes = changesTo(user, input);
    const lockOut = changes.disabled ? 'disabled' : changes.isOperator === false && 'isOperator';
    if (lockOut && id === operator.userId)
      throw invalid(lockOut, 'cannot be changed for oneself; ask another operator');

    if (hash) await storePassword(sql, user.id, hash, operator.credentialId);
    if (changes.email !== undefined) await setAddress(sql, user, changes.email);
    sql.onCommit.push(ctx.services.streams.wakeAll);
    return saveUser(sql, Object.assign(user, changes));
  });
  if (updated.name !== before?.name) await announceName(ctx, id);
  return updated;
}
