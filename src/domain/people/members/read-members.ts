import type { Row } from '../../../../entities/columns';
import { Member } from '../../../../entities/member';
import { Team } from '../../../../entities/team';
import { User } from '../../../../entities/user';
import { Transaction } from '../../../platform/database/database';
import { actsAsOperator, type Context } from '../../kernel/context';
import type { PageRequest } from '../../kernel/paging';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';

export const listMembers = (reader: Reader, request: PageRequest) => reader.page(Member, {}, request);

/** `@everyone` has the guild's id, and every member. */
export const listMembersOfRole = (reader: Reader, roleId: string, request: PageRequest) =>
  reader.page(Member, roleId === reader.guildId ? {} : { roleIds: { $contains: [roleId] } }, request);

export const listMembersOfTeam = (reader: Reader, teamId: string, request: PageRequest) =>
  reader.page(Member, { teamIds: { $contains: [teamId] } }, request);

/** An address is shown to its owner, to those who manage members, and to operators. */
export const maySeeAddressOf = async (ctx: Context, { guildId, id }: Row<Member>) =>
  id === ctx.caller.userId || actsAsOperator(ctx) || (await read(ctx, guildId)).access.can('MANAGE_MEMBERS');

export async function membersByIds(reader: Reader, ids: string[]): Promise<Row<Member>[]> {
  const memberships = await reader.directory.membershipsOf(reader.sql, ids, {
    remember: !(reader.sql instanceof Transaction),
  });
  return [...memberships.values()].map(({ member }) => member);
}

/** Members' names and addresses as their accounts have them. */
export const accountNames = (reader: Pick<Reader, 'sql'>, ids: string[]) =>
  reader.sql.em
    .createQueryBuilder(User)
    .select(['id', 'name', 'email'])
    .where({ id: { $in: ids } })
    .execute<Pick<User, 'id' | 'name' | 'email'>[]>();

/** What the guild calls each of the users who are members. */
export async function memberNames(reader: Reader, ids: string[]): Promise<Map<string, string>> {
  const members = await membersByIds(reader, ids);
  return reader.directory.namesOf(
    reader.sql,
    members.map(({ id }) => id),
  );
}

export const listTeams = (reader: Reader) => reader.all(Team);

export const teamsByIds = (reader: Reader, ids: string[]) => reader.byIds(Team, ids);
