import type { Reader } from '../src/domain/kernel/reader';
import { membersByIds } from '../src/domain/members/read-members';
import { byId } from './loader';

/** Whoever can write or be assigned in person. */
export const actors = byId(membersByIds);

export const rolesByIds = (reader: Reader, ids: readonly string[]) =>
  ids.flatMap((id) => reader.directory.roles.get(id) ?? []);
