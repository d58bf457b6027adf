import type { Row } from '../../../../entities/columns';
import { Member } from '../../../../entities/member';
import { Team } from '../../../../entities/team';
import { User } from '../../../../entities/user';
import { Transaction } from '../../../platform/database/database';
import type { PageRequest } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';

export const listMembers = (reader: Reader, request: PageRequest) => reader.page(Member, {}, request);

export async function membersByIds(reader: Reader, ids: string[]): Promise<Row<Member>[]> {
  const memberships = await reader.directory.membershipsOf(reader.sql, ids, {
    remember: !(reader.sql instanceof Transaction),
  });
  return [...memberships.values()].map(({ member }) => member);
}

/** Members' names as their accounts have them. */
export const accountNames = (reader: Pick<Reader, 'sql'>, ids: string[]) =>
  reader.sql.em
    .createQueryBuilder(User)
    .select(['id', 'name'])
    .where({ id: { $in: ids } })
    .execute<Pick<User, 'id' | 'name'>[]>();

/** What the guild calls each of the users who are members. */
export async function memberNames(reader: Reader, ids: string[]): Promise<Map<string, string>> {
  const members = await membersByIds(reader, ids);
  const accounts = await accountNames(
    reader,
    members.map(({ id }) => id),
  );
  const names = new Map(accounts.map(({ id, name }) => [id, name]));
  for (const { id, nickname } of members) if (nickname) names.set(id, nickname);
  return names;
}

export const listTeams = (reader: Reader) => reader.all(Team);

export const teamsByIds = (reader: Reader, ids: string[]) => reader.byIds(Team, ids);
