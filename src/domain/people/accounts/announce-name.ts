import type { Row } from '../../../../entities/columns';
import { Member } from '../../../../entities/member';
import type { Context } from '../../kernel/context';
import { ignoreGone } from '../../kernel/gone';
import { inGuildAsSystem } from '../../kernel/write';

/** A member without a name of their own goes by their account's, so those guilds' streams and caches must hear of it. */
export async function announceName(ctx: Context, userId: string, actorId = ctx.caller.userId): Promise<void> {
  const namesake = { id: userId, nickname: null };
  const memberships = await ctx.services.db.em
    .createQueryBuilder(Member)
    .where(namesake)
    .execute<Row<Member>[]>();
  for (const { guildId } of memberships) {
    await inGuildAsSystem(
      ctx,
      guildId,
      async (tx) => {
        for (const member of await tx.find(Member, namesake))
          tx.record('member.updated', member, { fields: [{ field: 'name', withheld: true }] });
      },
      { actorId, auxiliary: true },
    ).catch(ignoreGone);
  }
}
