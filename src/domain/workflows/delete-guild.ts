import type { EntityMetadata } from '@mikro-orm/core';
import { Credential } from '../../../entities/credential';
import { DispatchMark } from '../../../entities/dispatch-mark';
import { Guild } from '../../../entities/guild';
import { GuildCounter } from '../../../entities/guild-counter';
import { GuildOwned } from '../../../entities/guild-record';
import { Member } from '../../../entities/member';
import { references } from '../../../entities/references';
import type { Sql } from '../../platform/database/database';
import { AppError, invalid, reservedTo } from '../../platform/errors';
import { removeJobsOfGuild } from '../../platform/jobs/queue';
import { callOffBookings } from '../calendar/booking/moves';
import { actsAsOperator, type Context } from '../kernel/context';
import type { GuildTransaction } from '../kernel/guild-transaction';
import { inAccounts, inGuildOrAsOperator } from '../kernel/write';
import { deleteRowsOfGuild, lockDeletedGuild } from './purges.sql';

const BATCH = 2000;

/** Every table of a guild's own rows, each before those that it refers to, so that no batch cascades far. */
function tablesOfGuilds({ em }: Sql): string[] {
  const unvisited = new Set(
    Object.values(em.getMetadata().getAll()).filter(
      (entity) => !entity.abstract && entity.prototype instanceof GuildOwned,
    ),
  );
  const refersTo = (parent: EntityMetadata) => (child: EntityMetadata) =>
    references.some(({ owner, target }) => owner === child.class && target() === parent.class);
  const visit = (entity: EntityMetadata): string[] =>
    unvisited.delete(entity)
      ? [...[...unvisited].filter(refersTo(entity)).flatMap(visit), entity.tableName]
      : [];
  return [...unvisited].flatMap(visit);
}

/** Removes a deleted guild's rows a batch at a time. It does nothing to a live guild, and several may run at once. */
export async function purgeGuild({ services: { db } }: Context, guildId: string): Promise<void> {
  const tables = tablesOfGuilds(db);
  const purgeBatch = async (sql: Sql) => {
    if ((await lockDeletedGuild(sql, guildId)).length === 0) return false;
    for (let room = BATCH; tables[0]; tables.shift()) {
      room -= await deleteRowsOfGuild(sql, tables[0], guildId, room);
      if (room === 0) return true;
    }
    await sql.em.nativeDelete(Guild, guildId);
    await removeJobsOfGuild(sql, guildId);
    return false;
  };
  while (await db.transaction(purgeBatch));
}

/** Without its counter nothing can enter the guild, and without members or keys no account lists it. */
async function hideGuild(tx: GuildTransaction): Promise<void> {
  const { guildId } = tx;
  // The mark goes first: that waits for a dispatch under way, whose jobs are then removed with the rest.
  // Likewise the members go before the keys, since a key that is being made holds its member's row.
  for (const entity of [DispatchMark, GuildCounter, Member, Credential])
    await tx.em.nativeDelete<{ guildId: string | null }>(entity, { guildId });
  await tx.em.nativeUpdate(Guild, guildId, { deletedAt: tx.now, codeHostKey: null });
  await removeJobsOfGuild(tx.sql, guildId);
  tx.sql.onCommit.push(() => tx.services.wakeUps.announce(guildId));
}

export async function deleteGuild(ctx: Context, guildId: string, confirmName: string): Promise<string> {
  const hide = async (tx: GuildTransaction) => {
    if (tx.actorId !== tx.guild.ownerId && !actsAsOperator(ctx))
      throw reservedTo('OWNER', 'Only the owner deletes a guild.');
    if (confirmName !== tx.guild.name) throw invalid('confirmName', "must be the guild's name");
    await callOffBookings(tx);
    await hideGuild(tx);
  };
  await inGuildOrAsOperator(ctx, guildId, hide, { outlivesGuild: true }).catch((error: unknown) => {
    if (!ctx.idempotency || !(error instanceof AppError)) throw error;
    // A repeat finds no guild to enter. Its key is replayed if it is known, and otherwise the refusal stands.
    return inAccounts(ctx, () => Promise.reject(error));
  });
  await purgeGuild(ctx, guildId);
  return guildId;
}
