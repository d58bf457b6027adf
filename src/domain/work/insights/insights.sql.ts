import type { Instant } from '../../../../entities/columns';
import { plannedStatement } from '../../../platform/database/statement';

export interface DayRow {
  /** The day's place in the range, from 1. The row for 0 holds all that came before. */
  place: number;
  todo: number;
  inProgress: number;
  done: number;
  created: number;
  completed: number;
  openEffort: number;
  cycleTimes: Buffer | null;
  leadTimes: Buffer | null;
}

const FIGURES = 'todo, in_progress, done, created, completed, open_effort, cycle_times, lead_times';
const IN_SCOPE = 'guild_id = $1 and project_id = any($2) and ($3::uuid is null or milestone_id = $3)';

/**
 * The days on which something moved, from the daily sums and the facts that are not yet in them. `bounds` holds the
 * moment at which each day begins, and that at which the last one ends.
 */
export const findDays = plannedStatement<
  [guildId: string, projectIds: string[], milestoneId: string | null, firstDay: number, bounds: Instant[]],
  DayRow
>(`
  select place, (sum(sum(todo)) over so_far)::int as todo, (sum(sum(in_progress)) over so_far)::int as "inProgress",
    (sum(sum(done)) over so_far)::int as done, sum(created) as created, sum(completed) as completed,
    least(sum(sum(open_effort)) over so_far, 1e308)::float8 as "openEffort",
    string_agg(cycle_times, '') filter (where place > 0) as "cycleTimes",
    string_agg(lead_times, '') filter (where place > 0) as "leadTimes"
  from (
    select greatest(day - $4 + 1, 0) as place, ${FIGURES} from insight_days where ${IN_SCOPE}
    union all
    select width_bucket(at, $5::timestamptz[]), ${FIGURES} from task_facts where ${IN_SCOPE} and not summed
  ) moved
  where place < cardinality($5::timestamptz[])
  group by place window so_far as (order by place) order by place`);
