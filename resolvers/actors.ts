import { coworkersByIds } from '../src/domain/integrations/coworkers/read-coworkers';
import type { Context } from '../src/domain/kernel/context';
import { without } from '../src/domain/kernel/id-lists';
import { reading } from '../src/domain/kernel/read';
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

const names = byId(async ({ directory, sql }, ids) =>
  [...(await directory.namesOf(sql, ids))].map(([id, name]) => ({ id, name })),
);

/** What a member or a coworker is called, or was when they left. */
export const nameOf = (ctx: Context, guildId: string, id: string | null) =>
  id &&
  reading(
    ctx,
    guildId,
    ({ directory }) => directory.knownName(id) ?? names.one(ctx, guildId, id).then((found) => found?.name),
  );
