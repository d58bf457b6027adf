import { Milestone } from '../../../../entities/milestone';
import type { InsightsArgs, InsightsType } from '../../../../schema/insights';
import { DAY, instantOf } from '../../../platform/clock';
import { invalid, unknownReference } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import type { Reader } from '../../kernel/reader';
import { isPlainDate, readDateOrInstant } from '../../text/parse-times';
import { WallClock } from '../../text/wall-clock';
import { durationsIn } from './durations';
import { dropFacts } from './facts.sql';
import { findDays } from './insights.sql';

/** Two years with a leap day, the last day included. */
const MAX_DAYS = 732;
const FACTS_DROPPED_AT_A_TIME = 5000;

/** The day in the guild's zone, counted from 1970. */
function readDay(reader: Reader, field: string, text: string): number {
  const value = readDateOrInstant(field, text, reader.zone);
  const moment = Date.parse(value);
  return isPlainDate(value) ? moment / DAY : WallClock.in(reader.guild.timezone).dayAt(moment);
}

/** As in a list of tasks, an id that names nothing matches nothing, and a binned project counts only if it is named. */
function projectsOf({ access, directory }: Reader, named?: string[] | null): string[] {
  const wanted = named && new Set(named.map((id) => directory.project(id)?.id));
  return access.projectsWith('VIEW_TASKS').filter((id) => wanted?.has(id) ?? !directory.project(id)?.inBin);
}

export async function insightsOf(reader: Reader, request: InsightsArgs): Promise<InsightsType> {
  const [first, last] = [readDay(reader, 'from', request.from), readDay(reader, 'to', request.to)];
  const length = last - first + 1;
  if (length < 1) throw invalid('to', 'cannot be before the first day');
  if (length > MAX_DAYS) throw invalid('to', 'must be within two years of the first day');
  const { milestoneId = null } = request;
  const [milestone] = milestoneId === null ? [] : await reader.byIds(Milestone, [milestoneId]);
  if (milestoneId !== null && !milestone) throw unknownReference('milestoneId', 'a milestone of this guild');

  const clock = WallClock.in(reader.guild.timezone);
  const bounds = Array.from({ length: length + 1 }, (_, n) => instantOf(clock.momentOf((first + n) * DAY)));
  const projectIds = projectsOf(reader, request.projectIds ?? (milestone && [milestone.projectId]));
  const rows = await findDays(reader.sql, reader.guildId, projectIds, milestoneId, first, bounds);

  const byPlace = new Map(rows.map((row) => [row.place, row]));
  let latest = byPlace.get(0);
  const days = Array.from({ length }, (_, n) => {
    const own = byPlace.get(n + 1);
    const { todo = 0, inProgress = 0, done = 0, openEffort = 0 } = (latest = own ?? latest) ?? {};
    const { created = 0, completed = 0 } = own ?? {};
    const date = instantOf((first + n) * DAY).slice(0, 10);
    return { date, todo, inProgress, done, created, completed, openEffort };
  });
  return {
    days,
    cycleTime: durationsIn(rows.flatMap(({ cycleTimes }) => cycleTimes ?? [])),
    leadTime: durationsIn(rows.flatMap(({ leadTimes }) => leadTimes ?? [])),
  };
}

/** For a project that is being purged. Returns whether more may remain. */
export async function dropSomeFacts(tx: GuildTransaction, projectId: string): Promise<boolean> {
  const [dropped] = await dropFacts(tx.sql, tx.guildId, projectId, FACTS_DROPPED_AT_A_TIME);
  return dropped?.count === FACTS_DROPPED_AT_A_TIME;
}
