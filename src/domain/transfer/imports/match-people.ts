import { unknownReference } from '../../../platform/errors';
import type { Reader } from '../../kernel/reader';
import type { ImportMapping, ImportProblem } from '../model';
import type { Matches } from '../plan/cut-into-steps';
import type { Summary } from '../plan/summary';
import { ARCHIVE_FORMAT } from '../records';
import { findMembersNamed } from './imports.sql';
import { earlierPeople } from './read-imports';

/** It stands in a dry run's report and in a finished import's. */
const NO_MEMBER =
  'Matches no member, so their tasks are not assigned. Name a member in mapping.people, before the import or when importing the file into its project again.';

/** Finds the members and roles that a file's tasks name. A name alone is never taken for a member. */
export async function matchPeople(
  reader: Reader,
  summary: Summary,
  chosen: ImportMapping['people'] = {},
  projectId?: string,
) {
  const choices = new Map(Object.entries(chosen));
  // Or importing a file again without its mapping would unassign those whom the mapping named.
  const earlier = projectId ? await earlierPeople(reader, projectId, summary.format) : undefined;
  // An archive that stays on its server knows people by their ids.
  const cluesTo = ({ id, name, email }: Summary['people'][number]) =>
    [email?.toLowerCase(), summary.format === ARCHIVE_FORMAT && id, earlier?.get(name)].filter(
      (clue) => typeof clue === 'string',
    );
  const given = [...choices.values()].flatMap((choice) => (choice ? [choice, choice.toLowerCase()] : []));
  const clues = [...given, ...summary.people.flatMap(cluesTo)].filter((clue) => !clue.includes('\0'));
  const members = await findMembersNamed(reader.sql, reader.guildId, clues);
  const ids = new Map(members.flatMap(({ id, email }) => [id, email ?? id].map((clue) => [clue, id])));
  const chosenId = (choice: string | null | undefined) =>
    choice ? (ids.get(choice) ?? ids.get(choice.toLowerCase())) : null;
  for (const [name, choice] of choices)
    if (chosenId(choice) === undefined)
      throw unknownReference(`mapping.people.${name}`, 'a member of this guild, by id or address');

  const matches: Matches = { people: new Map(), roles: new Map() };
  const problems: ImportProblem[] = [];
  const people = summary.people.map((person) => {
    const { name, email } = person;
    const key = [name, email].find((each) => each !== null && choices.has(each));
    const memberId = key
      ? chosenId(choices.get(key))
      : cluesTo(person).flatMap((clue) => ids.get(clue) ?? [])[0];
    if (memberId) matches.people.set(person.id, memberId);
    else if (!key) problems.push({ where: name, message: NO_MEMBER });
    return { name, email, memberId: memberId ?? null };
  });

  const roleIds = new Map([...reader.directory.roles.values()].map(({ id, name }) => [name, id]));
  for (const { id, name } of summary.roles) {
    const roleId = roleIds.get(name);
    if (roleId) matches.roles.set(id, roleId);
    else
      problems.push({ where: name, message: 'No role has this name, so its tasks are not assigned to one.' });
  }
  return { matches, people, problems };
}
