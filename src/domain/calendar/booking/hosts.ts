import type { BookingLink } from '../../../../entities/booking-link';
import type { Row } from '../../../../entities/columns';
import type { Member } from '../../../../entities/member';
import { User } from '../../../../entities/user';
import { unknownReference } from '../../../platform/errors';
import type { Reader } from '../../kernel/reader';
import { membersByIds } from '../../people/members/read-members';

/** A member with their account, under the name that the guild knows. */
export interface Person extends Row<User> {
  member: Row<Member>;
}

export async function peopleOf(reader: Reader, ids: string[]): Promise<Map<string, Person>> {
  const members = new Map((await membersByIds(reader, ids)).map((member) => [member.id, member]));
  const users = await reader.sql.em
    .createQueryBuilder(User)
    .where({ id: { $in: [...members.keys()] } })
    .execute<Row<User>[]>();
  return new Map(
    users.flatMap((user) => {
      const member = members.get(user.id);
      return member ? [[user.id, { ...user, name: member.nickname ?? user.name, member }]] : [];
    }),
  );
}

/** The link's owner, and those of its hosts who can be booked now: a member may withdraw at any time. */
export async function hostsOf(reader: Reader, { ownerId, hostUserIds }: Row<BookingLink>) {
  const people = await peopleOf(reader, [ownerId, ...hostUserIds]);
  const hosts = hostUserIds
    .flatMap((id) => people.get(id) ?? [])
    .filter(({ id, disabled, member }) => !disabled && (id === ownerId || member.bookable));
  return { owner: people.get(ownerId), hosts };
}

/** The ids of all the hosts, or of the one that a guest has chosen. */
export function chooseHosts(hosts: Person[], chosenId: string | null | undefined, field: string): string[] {
  const ids = hosts.map(({ id }) => id);
  if (chosenId == null) return ids;
  if (!ids.includes(chosenId)) throw unknownReference(field, 'a host of this booking link');
  return [chosenId];
}
