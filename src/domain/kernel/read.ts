import { type Sql, Transaction } from '../../platform/database/database';
import { AppError, notFound } from '../../platform/errors';
import { isPlatformId } from '../../platform/ids';
import { Access } from './access';
import { Context } from './context';
import { findHead, type Head } from './guild-heads.sql';
import { Reader } from './reader';
import type { Services } from './services';

/** The same whether or not the guild exists. */
export const notAMember = () => new AppError('NOT_A_MEMBER', 'You are not a member of this guild.');

export const systemContext = (services: Services) =>
  new Context(services, { address: 'system', source: 'SYSTEM' });

async function headOf(sql: Sql, guildId: string): Promise<Head | undefined> {
  return isPlatformId(guildId) ? (await findHead(sql, guildId))[0] : undefined;
}

async function enter(ctx: Context, guildId: string): Promise<Reader> {
  const { db, directories } = ctx.services;
  const { userId, boundGuildId } = ctx.caller;
  if (boundGuildId && boundGuildId !== guildId) throw notAMember();

  // Until they are known to be a member, the caller waits in a share of their own.
  const head = ctx.heads.has(guildId)
    ? ctx.heads.get(guildId)
    : await headOf(db.of(`user ${userId}`), guildId);
  const directory = head && (directories.cached(guildId, head) ?? (await directories.at(guildId, head)));
  const membership =
    directory &&
    (directory.knownMembership(userId) ??
      (await directory.membershipsOf(db.of(`user ${userId}`), [userId])).get(userId));
  if (!head || !directory || !membership) throw notAMember();
  ctx.memory?.enterAsMember(guildId);
  return new Reader(ctx, ctx.sqlFor(guildId), { head, directory, ...membership });
}

/** The way into a guild's data for the caller, who must be a member. */
export function read(ctx: Context, guildId: string): Reader | Promise<Reader> {
  const known = ctx.readers.get(guildId);
  if (known) return known;
  const entering: Promise<Reader> = enter(ctx, guildId).then((reader) => {
    if (ctx.readers.get(guildId) === entering) ctx.readers.set(guildId, reader);
    return reader;
  });
  ctx.readers.set(guildId, entering);
  return entering;
}

/** Runs `work` on the caller's reader, without a promise when that is already at hand. */
export function reading<T>(
  ctx: Context,
  guildId: string,
  work: (reader: Reader) => T,
): T | Promise<Awaited<T>> {
  const reader = read(ctx, guildId);
  return reader instanceof Reader ? work(reader) : (reader.then(work) as Promise<Awaited<T>>);
}

/** Reads with no limit but the guild: for background work, and for public operations that judge access themselves. */
export async function readAsSystem(ctx: Context, guildId: string): Promise<Reader> {
  const { directories } = ctx.services;
  const sql = ctx.sqlFor(guildId);
  const head = await headOf(sql, guildId);
  const directory = head && (await directories.at(guildId, head));
  if (!head || !directory) throw notFound('guild');
  return new Reader(ctx, sql, { head, directory, access: Access.unrestricted(directory) });
}

/** Readers for those of the users who are members, to judge in background work what each may see. */
export async function readAsMembers(
  system: Reader,
  userIds: readonly string[],
): Promise<Map<string, Reader>> {
  const { ctx, sql, head, directory } = system;
  const memberships = await directory.membershipsOf(sql, userIds, {
    remember: !(sql instanceof Transaction),
  });
  return new Map(
    [...memberships].map(([id, membership]) => [
      id,
      new Reader(ctx, sql, { head, directory, ...membership }),
    ]),
  );
}

/** Whether the guild has been written to since the reader entered it. */
export async function hasMoved({ services, guildId, head }: Reader): Promise<boolean> {
  const now = await headOf(services.db.of(guildId), guildId);
  return now?.epoch !== head.epoch || now.counter !== head.counter;
}
