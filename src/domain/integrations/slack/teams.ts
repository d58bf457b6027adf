import { ChatLink, ChatTeam } from '../../../../entities/chat-app';
import { Guild } from '../../../../entities/guild';
import { ChatTeamInput } from '../../../../schema/chat-app';
import { type Unchecked, validateInput } from '../../../../schema/input';
import type { Sql } from '../../../platform/database/database';
import { taken } from '../../../platform/errors';
import { isPlatformId } from '../../../platform/ids';
import { type Context, requireOperator } from '../../kernel/context';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { inGuildOrAsOperator } from '../../kernel/write';
import { lockChatTeams } from './slack.sql';
import { dropLinks } from './drop-links';

const namedFor = async ({ em }: Sql, where: { guildId: string } | { teamId: string }) =>
  (await em.createQueryBuilder(ChatTeam).where(where).execute<ChatTeam[]>())[0];

export const teamIdOf = async ({ sql, guildId }: Reader) =>
  (await namedFor(sql, { guildId }))?.teamId ?? guildId;

/** The guild that an operator has named for a team, or else the one with its id, unless that has another team. */
export async function guildIdOfTeam(sql: Sql, teamId: string): Promise<string | undefined> {
  if (!isPlatformId(teamId)) return undefined;
  const named = await namedFor(sql, { teamId });
  if (named) return named.guildId;
  const exists = (await sql.em.count(Guild, { id: teamId })) > 0;
  return exists && !(await namedFor(sql, { guildId: teamId })) ? teamId : undefined;
}

/** On Enterprise Grid, a workspace that has no guild of its own has that of its organisation. */
export async function teamOrOrganisation(sql: Sql, teamId: string, enterpriseId: string | null | undefined) {
  if (!enterpriseId || (await guildIdOfTeam(sql, teamId))) return teamId;
  return (await guildIdOfTeam(sql, enterpriseId)) ? enterpriseId : teamId;
}

/** Names a guild's chat team; `null` goes back to the guild's own id. Links into the team before it end. */
export function setChatTeam(
  ctx: Context,
  { guildId }: GuildRef,
  given: Unchecked<ChatTeamInput>,
): Promise<string> {
  requireOperator(ctx);
  return inGuildOrAsOperator(ctx, guildId, async (tx) => {
    const input = validateInput(ChatTeamInput, given);
    const before = await teamIdOf(tx);
    const teamId = input.teamId === undefined ? before : (input.teamId ?? guildId);
    if (teamId === before) return teamId;

    await lockChatTeams(tx.sql);
    await tx.em.nativeDelete(ChatTeam, { guildId });
    if (teamId !== guildId) {
      if (await guildIdOfTeam(tx.sql, teamId)) throw taken('teamId', 'guild');
      tx.em.persist(Object.assign(new ChatTeam(), { guildId, teamId }));
    }
    await dropLinks(tx, await tx.find(ChatLink, {}));
    tx.record('guild.updated', await tx.guildEntity(), {
      fields: [{ field: 'chatTeamId', from: before, to: teamId }],
    });
    return teamId;
  });
}
