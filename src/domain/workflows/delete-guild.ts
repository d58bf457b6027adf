import { invalid, reservedTo } from '../../platform/errors';
import { removeJobsOfGuild } from '../../platform/jobs/queue';
import { actsAsOperator, type Context } from '../kernel/context';
import { inGuildOrAsOperator } from '../kernel/write';

/** Every row of the guild references it, and goes with it. */
export const deleteGuild = (ctx: Context, guildId: string, confirmName: string) =>
  inGuildOrAsOperator(ctx, guildId, async (tx) => {
    if (tx.actorId !== tx.guild.ownerId && !actsAsOperator(ctx))
      throw reservedTo('OWNER', 'Only the owner deletes a guild.');
    if (confirmName !== tx.guild.name) throw invalid('confirmName', "must be the guild's name");
    tx.em.remove(await tx.guildEntity());
    await removeJobsOfGuild(tx.sql, guildId);
    tx.sql.onCommit.push(() => ctx.services.wakeUps.announce(guildId));
    return guildId;
  });
