import { statement } from '../../../platform/database/statement';

// These run under the guild's lock, as a role or a team is deleted.

const dropFrom = (column: string) =>
  statement<[guildId: string, id: string]>(`
    update members set ${column} = array_remove(${column}, $2) where guild_id = $1 and $2 = any(${column})`);

export const dropRoleFromMembers = dropFrom('role_ids');
export const dropTeamFromMembers = dropFrom('team_ids');
