import { coworkersByIds } from '../src/domain/integrations/coworkers/read-coworkers';
import type { Context } from '../src/domain/kernel/context';
import { without } from '../src/domain/kernel/id-lists';
import { reading } from '../src/domain/kernel/read';
import type { Reader } from '../src/domain/kernel/reader';
import { accountNames, membersByIds } from '../src/domain/people/members/read-members';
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

async function namesIn({ directory, sql }: Reader, ids: string[]) {
  return [...(await directory.namesOf(sql, ids))].map(([id, name]) => ({ id, name }));
}

/** Makes a look-up of names that goes to the database only for those that the directory does not hold. */
function nameLookUp(fetch: typeof namesIn) {
  const names = byId(fetch);
  return (ctx: Context, guildId: string, id: string | null) =>
    id &&
    reading(
      ctx,
      guildId,
      ({ directory }) => directory.knownName(id) ?? names.one(ctx, guildId, id).then((found) => found?.name),
    );
}

/** What a member or a coworker is called, or was when they left. */
export const nameOf = nameLookUp(namesIn);

/** The same for whoever made a change, who may also be an operator that was never a member. */
export const actorNameOf = nameLookUp(async (reader, ids) => {
  const known = await namesIn(reader, ids);
  const others = without(
    ids,
    known.map(({ id }) => id),
  );
  return others.length > 0 ? [...known, ...(await accountNames(reader, others))] : known;
});
