import { CalendarEvent } from '../../../../entities/calendar-event';
import type { Instant, Row } from '../../../../entities/columns';
import { Task } from '../../../../entities/task';
import { Parameters, plannedStatement, runPlanned, statement } from '../../../platform/database/statement';
import { columnsOf } from '../../kernel/select-list';
import { SOONEST, taskCondition, type TaskCriteria } from '../../work/tasks/task-filter.sql';

const TIMING_FIELDS = [
  'start',
  'end',
  'timezone',
  'allDay',
  'repeatIntervalDays',
  'rrule',
  'lastStart',
  'lastEnd',
] as const;

/** When an event happens, and nothing of what it is. */
export type Timing = Pick<Row<CalendarEvent>, (typeof TIMING_FIELDS)[number] | 'exceptions'>;

/** An event's timing, and what it is to one member. */
export type BusyTiming = Timing & { userId: string; isOwn: boolean; isAccepted: boolean };

/** The events that member `m` made or is invited to, between `$2` and `$3`. Each half has an index of its own. */
function eventsOfMember(invitation = 'true'): string {
  // An occurrence may have been moved to before its series' start.
  const inWindow = `select * from calendar_events where guild_id = m.guild_id and last_end > $2 
    and (start < $3 or exceptions <> '[]')`;
  return `lateral (
    ${inWindow} and creator_id = m.id
    union all
    ${inWindow} and creator_id <> m.id and invitee_ids <> '{}' and m.id = any(invitee_ids) and ${invitation})`;
}

export const findEventIds = plannedStatement<
  [userId: string, from: Instant, to: Instant, guildId: string],
  { id: string }
>(`
  select e.id from members m, ${eventsOfMember()} e where m.guild_id = $4 and m.id = $1`);

/** Crosses guilds, as a person's time does, and so returns times alone. */
export const findBusyTimes = plannedStatement<
  [userId: string, from: Instant, to: Instant, exceptEventId: string | null],
  BusyTiming
>(`
  select ${columnsOf(CalendarEvent, 'e', TIMING_FIELDS)},
    m.id as "userId", e.creator_id = m.id as "isOwn", m.id = any(e.accepted_ids) as "isAccepted",
    case when e.exceptions = '[]' then e.exceptions
      else (select jsonb_agg(x - 'texts') from jsonb_array_elements(e.exceptions) x) end as exceptions
  from members m, ${eventsOfMember("(m.id = any(accepted_ids) or exceptions <> '[]')")} e
  where m.id = $1 and e.id is distinct from $4::uuid`);

const DEADLINE_FIELDS = [
  'id',
  'number',
  'text',
  'deadline',
  'dueAt',
  'creatorId',
  'version',
  'updatedAt',
] as const;

export type Deadline = Pick<Row<Task>, (typeof DEADLINE_FIELDS)[number]> & {
  deadline: string;
  dueAt: Instant;
};

const DEADLINES_A_STATEMENT = 1000;

/** The soonest first. The criteria must bound the due time. */
export async function findDeadlines(criteria: TaskCriteria): Promise<Deadline[]> {
  const deadlines: Deadline[] = [];
  for (let isFull = true; isFull;) {
    const [values, last] = [new Parameters(), deadlines.at(-1)];
    const text = `
      select ${columnsOf(Task, 't', DEADLINE_FIELDS)} from tasks t where ${taskCondition(criteria, values)}
        ${last ? `and (${SOONEST}, t.number) > (${values.add(last.dueAt)}, ${values.add(last.number)})` : ''}
      order by ${SOONEST}, t.number limit ${DEADLINES_A_STATEMENT}`;
    const found = await runPlanned<Deadline>(criteria.reader.sql, text, values.values);
    deadlines.push(...found);
    isFull = found.length === DEADLINES_A_STATEMENT;
  }
  return deadlines;
}

// A feed's key is all that a public request has, so this finds the guild.

export const findFeedByKey = statement<[calendarKey: string], { guildId: string; userId: string }>(`
  select f.guild_id as "guildId", f.user_id as "userId" from calendar_feeds f join users u on u.id = f.user_id
  where f.calendar_key = $1 and not u.disabled`);

// This runs under the guild's lock, as a member is removed.

export const dropInvitee = statement<[guildId: string, userId: string]>(`
  update calendar_events set invitee_ids = array_remove(invitee_ids, $2),
    accepted_ids = array_remove(accepted_ids, $2), declined_ids = array_remove(declined_ids, $2)
  where guild_id = $1 and invitee_ids <> '{}' and $2 = any(invitee_ids)`);
