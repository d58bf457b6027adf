import { User } from '../../../../entities/user';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { UserCreateInput, UserUpdateInput } from '../../../../schema/user';
import type { Transaction } from '../../../platform/database/database';
import { invalid, notFound } from '../../../platform/errors';
import { isPlatformId, newId } from '../../../platform/ids';
import { isSameAddress } from '../../../platform/mail-address';
import { type Context, requireOperator } from '../../kernel/context';
import { changesTo } from '../../kernel/diff';
import { inAccounts } from '../../kernel/write';
import { cancelPendingAddress, requireFreeAddress, setAddress, tellOfChange } from './addresses';
import { announceName } from './announce-name';
import { needsCurrentPassword, notePasswordChange } from './own-account';
import { hashNewPassword } from './password-sign-in';
import { findUser, saveUser, storePassword } from './users';

export async function createUser(ctx: Context, given: Unchecked<UserCreateInput>) {
  requireOperator(ctx);
  const { id, password, ...input } = validateInput(UserCreateInput, given);
  const hash = password && (await hashNewPassword(ctx, password));
  const create = async (sql: Transaction) => {
    const user = new User();
    Object.assign(user, changesTo(user, input), { id: id ?? newId(), createdAt: ctx.now });
    if (user.email) await requireFreeAddress(sql, user.id, user.email);
    await saveUser(sql, user);
    if (hash) await storePassword(sql, user.id, hash);
    return user;
  };
  return inAccounts(ctx, create, { asOperator: true });
}

const useOwnAccount = (field: string) =>
  invalid(field, 'of your own account is changed on your profile (PUT /me), or with an API key');

/**
 * In a browser an operator changes their own address and password as anyone does. The exception is a first address,
 * since a new server seldom has a way to mail its link.
 */
async function guardOwnAccount(ctx: Context, sql: Transaction, user: User, input: UserUpdateInput) {
  const { email = user.email, password, disabled, isOperator } = input;
  const lockOut = disabled ? 'disabled' : isOperator === false && 'isOperator';
  if (lockOut) throw invalid(lockOut, 'cannot be changed for oneself; ask another operator');

  const isNewAddress = !isSameAddress(email, user.email);
  if (ctx.caller.kind === 'SESSION') {
    const needsPassword = await needsCurrentPassword(ctx, user.id, sql);
    if (isNewAddress && (user.email || needsPassword)) throw useOwnAccount('email');
    if (password && needsPassword) throw useOwnAccount('password');
  }
  if (isNewAddress) await tellOfChange(ctx, sql, user, 'address');
  if (password) await notePasswordChange(ctx, sql, user);
}

export async function updateUser(ctx: Context, id: string, given: Unchecked<UserUpdateInput>) {
  const operator = requireOperator(ctx);
  const input = validateInput(UserUpdateInput, given);
  if (!isPlatformId(id)) throw notFound('user');
  const { password, ...fields } = input;
  const hash = password && (await hashNewPassword(ctx, password));
  const before = await findUser(ctx.services.db, { id });

  const update = async (sql: Transaction) => {
    const user = await sql.em.findOne(User, id);
    if (!user) throw notFound('user');
    if (id === operator.userId) await guardOwnAccount(ctx, sql, user, input);
    const changes = changesTo(user, fields);
    if (hash) await storePassword(sql, user.id, hash, operator.credentialId);
    if (changes.email !== undefined) await setAddress(sql, user, changes.email);
    else if (input.email) await cancelPendingAddress(sql, user.id);
    sql.onCommit.push(ctx.services.streams.wakeAll);
    return saveUser(sql, Object.assign(user, changes));
  };
  const updated = await inAccounts(ctx, update, { asOperator: true, otherUserId: id });
  if (updated.name !== before?.name) await announceName(ctx, id);
  return updated;
}
