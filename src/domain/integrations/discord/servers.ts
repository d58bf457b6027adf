import type { FilterQuery } from '@mikro-orm/postgresql';
import type { Row } from '../../../../entities/columns';
import { DiscordServer } from '../../../../entities/discord';
import type { Sql } from '../../../platform/database/database';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { Reader } from '../../kernel/reader';

export type Server = Row<DiscordServer>;

export const findServers = ({ em }: Sql, where: FilterQuery<DiscordServer>) =>
  em.createQueryBuilder(DiscordServer).where(where).execute<Server[]>();

export const serverOf = async ({ sql, guildId }: Reader): Promise<Server | undefined> =>
  (await findServers(sql, { guildId }))[0];

/** Discord is asked outside the guild's lock, so the guild may have left that server meanwhile. */
export const stillConnected = ({ em, guildId }: GuildTransaction, { serverId }: Pick<Server, 'serverId'>) =>
  em.findOne(DiscordServer, { guildId, serverId });

export const holdsJoinRole = ({ serverId, joinRoleIds }: Server, roleIds: string[]) =>
  joinRoleIds.some((id) => id === serverId || roleIds.includes(id));
