import DataLoader from 'dataloader';
import type { Row } from '../../../../entities/columns';
import { SignInLink } from '../../../../entities/sign-in-link';
import { User } from '../../../../entities/user';
import type { Transaction } from '../../../platform/database/database';
import { taken } from '../../../platform/errors';
import { addressKey, isSameAddress, spellingsOf } from '../../../platform/mail-address';
import { lockAccounts } from '../../kernel/accounts.sql';
import type { Context } from '../../kernel/context';
import { without } from '../../kernel/id-lists';
import { sendMail } from '../../messages/mail/mail.jobs';
import { type AccountChange, changedMail, verificationMail } from './account-mails';
import { lockAddress } from './addresses.sql';
import { issueSignInLink } from './sign-in-links';
import { dropSignInLinks, saveUser, usersAt } from './users';

/** Like `usersAt`, and nobody else takes the address or changes those accounts until the commit. */
export async function lockUsersAt(sql: Transaction, address: string): Promise<Row<User>[]> {
  const userIds = (await usersAt(sql, address)).map(({ id }) => id);
  await lockAccounts(sql, userIds);
  await lockAddress(sql, addressKey(address));
  const users = await usersAt(sql, address);
  const newIds = without(
    users.map(({ id }) => id),
    userIds,
  );
  if (newIds.length > 0) await lockAccounts(sql, newIds);
  return users;
}

export async function requireFreeAddress(sql: Transaction, userId: string, address: string): Promise<void> {
  await lockAddress(sql, addressKey(address));
  if ((await sql.em.count(User, { email: spellingsOf(address), id: { $ne: userId } })) > 0)
    throw taken('email', 'user');
}

/** Links that were mailed to the address before must not outlive it. */
export async function setAddress(sql: Transaction, user: User, email: string | null): Promise<User> {
  if (email) await requireFreeAddress(sql, user.id, email);
  await dropSignInLinks(sql, user.id);
  return saveUser(sql, Object.assign(user, { email, unverifiedEmail: null, unverifiedEmailReplaced: false }));
}

export async function tellOfChange(ctx: Context, sql: Transaction, { email }: User, what: AccountChange) {
  if (email) await sendMail.enqueue({ sql, services: ctx.services }, changedMail(email, what));
}

export async function changeAddress(ctx: Context, sql: Transaction, user: User, address: string | null) {
  if (address !== user.email) await tellOfChange(ctx, sql, user, 'address');
  await setAddress(sql, user, address);
}

const addressLinksOf = (...userIds: string[]) => ({ userId: { $in: userIds }, email: { $ne: null } });

const linkLoaders = new WeakMap<Context, DataLoader<string, Row<SignInLink> | undefined>>();

/** One statement serves a page of users. */
export async function pendingEmailOf(ctx: Context, user: Row<User>) {
  const loader =
    linkLoaders.get(ctx) ??
    new DataLoader(
      async (userIds: readonly string[]) => {
        const links = await ctx.services.db.em
          .createQueryBuilder(SignInLink)
          .where({ ...addressLinksOf(...userIds), expiresAt: { $gt: ctx.now } })
          .execute<Row<SignInLink>[]>();
        return userIds.map((id) => links.find(({ userId }) => userId === id));
      },
      { cache: false },
    );
  linkLoaders.set(ctx, loader);
  return (await loader.load(user.id))?.email ?? user.unverifiedEmail;
}

export const cancelPendingAddress = (sql: Transaction, userId: string) =>
  sql.em.nativeDelete(SignInLink, addressLinksOf(userId));

/** Whether the address is another account's comes out only for whoever can use the link. */
export async function askToVerify(ctx: Context, sql: Transaction, user: User, email: string): Promise<void> {
  await cancelPendingAddress(sql, user.id);
  user.unverifiedEmailReplaced = !!user.unverifiedEmail && !isSameAddress(email, user.unverifiedEmail);
  const url = issueSignInLink(ctx, sql, user.id, { email });
  await sendMail.enqueue({ sql, services: ctx.services }, verificationMail(email, user.name, url));
}
