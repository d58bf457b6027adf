import { coworkersByIds } from '../src/domain/integrations/coworkers/read-coworkers';
import { without } from '../src/domain/kernel/id-lists';
import type { Reader } from '../src/domain/kernel/reader';
import { membersByIds } from '../src/domain/people/members/read-members';
import { byId } from './loader';

/** Whoever can write or be assigned in person. */
export const actors = byId(async (reader, ids) => {
  const members = await membersByIds(reader, ids);
  const others = without(
    ids,
    members.map(({ id }) => id),
  );
  return [...members, ...(await coworkersByIds(reader, others))];
});

export const rolesByIds = (reader: Reader, ids: readonly string[]) =>
  ids.flatMap((id) => reader.directory.roles.get(id) ?? []);
