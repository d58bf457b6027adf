import { isInTransaction, type Transaction } from '../../platform/database/database';
import { notFound } from '../../platform/errors';
import { Access, type Holding } from './access';
import { type CredentialHolder, lockAccountsFor } from './accounts.sql';
import { actsAsOperator, type Context, operatorsOnly, unauthenticated } from './context';
import type { Head } from './guild-heads.sql';
import { GuildLock } from './guild-lock';
import { GuildTransaction } from './guild-transaction';
import { type CommandOptions, Idempotency } from './idempotency';
import { notAMember, read } from './read';

type Work<T> = (tx: GuildTransaction) => T | Promise<T>;

/** Given a request's context, a command has a transaction of its own. Given a transaction, it becomes part of that. */
export type ContextOrTransaction = Context | GuildTransaction;

interface Actor {
  /** Whose rights apply. Without one, everything is allowed. */
  memberId?: string;
  /** What the member holds for this command, beside their own rights. */
  lent?: Holding;
  actorId: string | null;
  /** It must still count when the guild's lock is had, however long that takes. */
  credentialId?: string;
  /** Likewise. */
  asOperator?: boolean;
}

/** The inner command would wait for ever for the lock that the outer one holds. */
function refuseNesting(): void {
  if (isInTransaction())
    throw new Error('A command was started inside another. Give it the transaction instead of the context.');
}

async function join<T>(
  tx: GuildTransaction,
  guildId: string,
  work: Work<T>,
  { secret }: CommandOptions,
): Promise<T> {
  if (guildId !== tx.guildId) throw new Error('A transaction holds one guild.');
  // The outer command's result may be stored under an idempotency key.
  if (secret) throw new Error('A command whose result is a secret cannot join a transaction.');
  return work(tx);
}

/** Judges the caller again once a lock is had. Their expiry is read here, since the wait may have been long. */
function requireStillValid(ctx: Context, holder: CredentialHolder | undefined, asOperator = false): void {
  const { expiresAt } = ctx.caller;
  if (!holder || (expiresAt && expiresAt <= ctx.now)) throw unauthenticated('The credential has ended.');
  if (asOperator && holder !== 'OPERATOR') throw operatorsOnly();
}

async function begin(ctx: Context, sql: Transaction, guildId: string, actor: Actor) {
  const { memberId, actorId, credentialId = null } = actor;
  const lock = await GuildLock.take(ctx, sql, guildId, credentialId);
  if (lock && credentialId) requireStillValid(ctx, lock.holders.get(credentialId), actor.asOperator);
  const directory = lock && (await ctx.services.directories.within(sql, guildId, lock.head));
  if (!lock || !directory) throw memberId ? notAMember() : notFound('guild');
  if (!memberId)
    return new GuildTransaction(
      ctx,
      sql,
      lock,
      { directory, access: Access.unrestricted(directory) },
      actorId,
    );

  const membership = (await directory.membershipsOf(sql, [memberId], { remember: false })).get(memberId);
  if (!membership) throw notAMember();
  const access = actor.lent ? membership.access.with(actor.lent) : membership.access;
  return new GuildTransaction(ctx, sql, lock, { directory, member: membership.member, access }, actorId);
}

/** Runs a transaction once the guild's earlier writes on this node are done. */
function inTurn<T>(
  { services: { writers, settings }, memory }: Context,
  guildId: string,
  { sharesCommit }: CommandOptions,
  run: (sql: Transaction) => Promise<T>,
) {
  // Background work has no account, and no time limits to share with a request.
  if (!memory) return writers.alone(guildId, { run, deadline: Infinity });
  memory.setAside();
  const write = { run, deadline: performance.now() + settings.DATABASE_WAIT_MS };
  return sharesCommit ? writers.together(guildId, write) : writers.alone(guildId, write);
}

async function command<T>(
  ctx: Context,
  guildId: string,
  actor: Actor,
  work: Work<T>,
  options: CommandOptions,
) {
  refuseNesting();
  let head: Head | undefined;
  const result = await inTurn(ctx, guildId, options, async (sql) => {
    const tx = await begin(ctx, sql, guildId, actor);
    const value = await Idempotency.once(ctx, sql, {
      ...options,
      guildId,
      identity: actor,
      run: async () => work(tx),
      checks: tx.checks,
      // A project that is gone has nothing left to protect; the replay may be of its very deletion.
      recheck: ([permission, projectId]) => {
        if (!projectId || tx.directory.projects.has(projectId)) tx.access.require(permission, projectId);
      },
    });
    head = await tx.finish();
    return value;
  });
  ctx.forget(guildId, head);
  if (ctx.memory) ctx.memory.hasWritten = true;
  return result;
}

/**
 * Runs a command as the caller, who must be a member. It has the guild to itself: it loads, authorises, changes and
 * records, and all of that commits or none. Nothing slow belongs inside.
 */
export async function inGuild<T>(
  ctx: ContextOrTransaction,
  guildId: string,
  work: Work<T>,
  options: CommandOptions = {},
): Promise<T> {
  if (ctx instanceof GuildTransaction) return join(ctx, guildId, work, options);
  refuseNesting();
  // Strangers are turned away before they can take a place in the queue.
  const { userId } = await read(ctx, guildId);
  const { credentialId } = ctx.caller;
  return command(ctx, guildId, { memberId: userId, actorId: userId, credentialId }, work, options);
}

/** Runs a command with every permission: for background work, and for operations that judge access themselves. */
export function inGuildAsSystem<T>(
  ctx: Context,
  guildId: string,
  work: Work<T>,
  { actorId = null, ...options }: CommandOptions & { actorId?: string | null } = {},
): Promise<T> {
  const credentialId = actorId && !options.auxiliary ? ctx.optionalCaller?.credentialId : undefined;
  return command(ctx, guildId, { actorId, credentialId }, work, options);
}

/** For background work that a member has asked for. It stops being allowed when they do. */
export const inGuildOnBehalfOf = <T>(
  ctx: Context,
  guildId: string,
  { memberId, lent }: { memberId: string; lent: Holding },
  work: Work<T>,
) => command(ctx, guildId, { memberId, actorId: memberId, lent }, work, {});

/** `inGuild` for the small commands that a busy team sends many of, each of which returns one record. */
export function quicklyInGuild<T extends object>(ctx: ContextOrTransaction, guildId: string, work: Work<T>) {
  if (ctx instanceof GuildTransaction) return inGuild(ctx, guildId, work);
  // It answers with a copy, since the next command in the commit may change the same entity.
  const copyOf = (record: T) => Object.assign(Object.create(Reflect.getPrototypeOf(record)) as T, record);
  return inGuild(ctx, guildId, async (tx) => copyOf(await work(tx)), { sharesCommit: true });
}

/** For provisioning: an operator acts with every permission in any guild, and anyone else as a member. */
export function inGuildOrAsOperator<T>(
  ctx: ContextOrTransaction,
  guildId: string,
  work: Work<T>,
  options: CommandOptions = {},
): Promise<T> {
  if (ctx instanceof GuildTransaction || !actsAsOperator(ctx)) return inGuild(ctx, guildId, work, options);
  const { userId, credentialId } = ctx.caller;
  return command(ctx, guildId, { actorId: userId, credentialId, asOperator: true }, work, options);
}

interface AccountOptions extends CommandOptions {
  /** It needs no credential, so one that came with the request is not judged. */
  isPublic?: boolean;
  /** The caller must still be an operator. */
  asOperator?: boolean;
  /** Another account that it changes, which is locked together with the caller's. */
  otherUserId?: string;
}

/**
 * Runs a command on what belongs to no guild: users, credentials, apps. One user's commands take turns, so a credential
 * does nothing once its revocation has been answered.
 */
export async function inAccounts<T>(
  ctx: Context,
  work: (sql: Transaction) => T | Promise<T>,
  { isPublic, asOperator, otherUserId, ...options }: AccountOptions = {},
) {
  refuseNesting();
  const caller = isPublic ? undefined : ctx.optionalCaller;
  const command = async (sql: Transaction) => {
    if (caller) {
      const userIds = [caller.userId, otherUserId ?? caller.userId];
      const [found] = await lockAccountsFor(sql, userIds, caller.credentialId, ctx.now);
      requireStillValid(ctx, found?.holder, asOperator);
    }
    return Idempotency.once<T>(ctx, sql, { ...options, guildId: null, run: async () => work(sql) });
  };
  const result = await ctx.services.db.transaction(command, { party: caller && `user ${caller.userId}` });
  if (ctx.memory) ctx.memory.hasWritten = true;
  return result;
}
