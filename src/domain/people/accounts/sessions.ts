import { Credential, SCOPES } from '../../../../entities/credential';
import { DAY, later } from '../../../platform/clock';
import type { Transaction } from '../../../platform/database/database';
import { AppError } from '../../../platform/errors';
import { digest, newSecret } from '../../../platform/secrets';
import { lockAccounts } from '../../kernel/accounts.sql';
import type { Context } from '../../kernel/context';
import { inAccounts } from '../../kernel/write';
import { issueCredential } from './credentials';

const SESSION_MS = 30 * DAY;

/** Another site could otherwise sign a visitor out, or in to an account of its own choosing. */
export function requireOwnPage({ origin, services }: Context): void {
  if (origin.sameOrigin && origin.setSession) return;
  throw new AppError(
    'INSUFFICIENT_SCOPE',
    `Signing in and out needs an HTTP request with "Origin: ${new URL(services.urls.base).origin}". Programs use an API key instead.`,
  );
}

async function endPresentedSession({ origin, services }: Context, sql: Transaction): Promise<void> {
  if (!origin.session) return;
  await sql.em.nativeDelete(Credential, { kind: 'SESSION', hash: digest(origin.session) });
  sql.onCommit.push(services.streams.wakeAll);
}

/** Replaces the browser's session. The cookie is set only if the transaction commits. */
export async function startSession(ctx: Context, sql: Transaction, userId: string): Promise<Credential> {
  await endPresentedSession(ctx, sql);
  const token = newSecret();
  const expiresAt = later(ctx.now, SESSION_MS);
  sql.onCommit.push(() => ctx.origin.setSession?.({ token, expiresAt }));
  return issueCredential(
    sql,
    ctx.now,
    { kind: 'SESSION', userId, name: 'Browser', scopes: [...SCOPES], expiresAt },
    token,
  );
}

export async function signOut(ctx: Context): Promise<boolean> {
  requireOwnPage(ctx);
  const end = async (sql: Transaction) => {
    if (ctx.optionalCaller) await lockAccounts(sql, [ctx.caller.userId]);
    await endPresentedSession(ctx, sql);
  };
  await inAccounts(ctx, end, { auxiliary: true, isPublic: true });
  ctx.origin.setSession?.(null);
  return true;
}
