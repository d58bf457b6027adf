import type { Row } from '../../../../entities/columns';
import { SignInLink } from '../../../../entities/sign-in-link';
import { User } from '../../../../entities/user';
import { HOUR, later } from '../../../platform/clock';
import type { Sql, Transaction } from '../../../platform/database/database';
import { notFound } from '../../../platform/errors';
import { digest, newSecret } from '../../../platform/secrets';
import { type Context, requireOperator } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { findUser, usersAt } from './users';

/** Returns the URL of a link that signs the user in once, within the hour, and verifies `email` if there is one. */
export function issueSignInLink(
  ctx: Context,
  sql: Transaction,
  userId: string,
  terms: Partial<Pick<SignInLink, 'email' | 'isRecovery'>> = {},
): string {
  const token = newSecret();
  const expiresAt = later(ctx.now, HOUR);
  sql.em.create(SignInLink, { isRecovery: false, ...terms, hash: digest(token), userId, expiresAt });
  return `${ctx.services.urls.base}/sign-in/${token}`;
}

export async function createSignInLinkFor(ctx: Context, userId: string): Promise<string> {
  const operator = requireOperator(ctx);
  const url = await inAccounts(
    ctx,
    async (sql) => {
      if (!(await findUser(sql, { id: userId }))) throw notFound('user');
      return issueSignInLink(ctx, sql, userId);
    },
    { secret: true, asOperator: true },
  );
  ctx.services.log.warn({ operatorId: operator.userId, userId }, 'an operator made a sign-in link');
  return url;
}

/** For whoever has the server's shell: a link for the user with the address, or else for the first operator. */
export const createShellSignInLink = (ctx: Context, email?: string) =>
  inAccounts(ctx, async (sql) => {
    const users = email
      ? await usersAt(sql, email.trim().toLowerCase())
      : await sql.em.find(User, { isOperator: true }, { orderBy: { createdAt: 'asc' } });
    const user = users.find(({ disabled }) => !disabled);
    if (!user) throw notFound(email ? 'enabled user' : 'operator');
    return issueSignInLink(ctx, sql, user.id);
  });

/** A link that can still be used, with its user. Looking does not spend it, since mail filters open links. */
export async function findSignInLink(ctx: Context, token: string, sql: Sql = ctx.services.db) {
  const [link] = await sql.em
    .createQueryBuilder(SignInLink)
    .where({ hash: digest(token), expiresAt: { $gt: ctx.now } })
    .execute<Row<SignInLink>[]>();
  const user = link && (await findUser(sql, { id: link.userId }));
  return link && user && !user.disabled ? { ...link, name: user.name } : null;
}
