import { DateTime, Info } from 'luxon';
import { invalid } from '../../../platform/errors';
import type { Reader } from '../../kernel/reader';
import { memberNames } from '../../people/members/read-members';
import { folded } from '../../text/plain-text';
import type { Interaction } from './interaction';
import { identitiesIn } from './links';

// Reads what was typed into a command's options. Autocomplete only suggests, so any of it may be anything.

export async function assigneeOf(reader: Reader, discordUserId: string): Promise<string> {
  const [identity] = await identitiesIn(reader, { subject: [discordUserId] });
  if (identity) return identity.userId;
  throw invalid(
    'That person',
    'is not in this workspace yet. They join with their first command, or link Discord on their profile',
  );
}

/** Where the caller may add a task. */
export const projectsToAddTo = (reader: Reader) =>
  [...reader.directory.projects.values()].filter(
    ({ id, inBin }) => !inBin && reader.access.can('MANAGE_TASKS', id),
  );

/** By the id that a suggestion carries, or by name. */
export function projectNamed(reader: Reader, typed: string): string {
  const [project, twin] = projectsToAddTo(reader).filter(
    ({ id, name }) => id === typed || folded(name) === folded(typed),
  );
  if (project && !twin) return project.id;
  throw invalid(
    'The project',
    `${twin ? 'shares its name with another' : 'is none that you can add tasks to'}. Pick it from the list`,
  );
}

/** `today`, `tomorrow`, the next such weekday, or a date as the guild writes them. Anything else is left to the API's rules. */
export function deadlineOf({ ctx, zone, guild }: Reader, typed: string): string {
  const word = folded(typed);
  const today = DateTime.fromISO(ctx.now, { zone });
  const weekday = Info.weekdays('long', { locale: 'en' }).map(folded).indexOf(word) + 1;
  const days = weekday ? (weekday - today.weekday + 7) % 7 || 7 : ['today', 'tomorrow'].indexOf(word);
  const day =
    days >= 0 ? today.plus({ days }) : DateTime.fromFormat(word, guild.dateFormat, { locale: 'en' });
  return day.toISODate() ?? typed;
}

type Resolved = Interaction['data']['resolved'];

const MARKUP = /<(@[!&]?|#)(\d{1,20})>|<a?(:\w{1,32}:)\d{1,20}>/g;

/** Text as it looked in Discord: names in place of its markup for people, roles, channels and emoji. */
export async function plainText(
  reader: Reader,
  text: string,
  { users, channels }: Resolved,
): Promise<string> {
  const subject = Array.from(text.matchAll(/<@!?(\d{1,20})>/g), ([, id = '']) => id);
  const identities = subject.length > 0 ? await identitiesIn(reader, { subject }) : [];
  const names = await memberNames(
    reader,
    identities.map(({ userId }) => userId),
  );
  const nameOf = (sign: string, id: string) => {
    if (sign === '#') return channels?.[id]?.name;
    if (sign === '@&') return reader.directory.roles.get(id)?.name;
    const userId = identities.find((identity) => identity.subject === id)?.userId;
    return names.get(userId ?? '') ?? users?.[id]?.global_name ?? users?.[id]?.username;
  };
  return text.replace(MARKUP, (markup, sign: string | undefined, id: string, emoji: string) => {
    if (!sign) return emoji;
    const name = nameOf(sign, id);
    return name ? sign.charAt(0) + name : markup;
  });
}
