import type { Instant, Row } from '../../../../entities/columns';
import { Import } from '../../../../entities/import';
import { plannedStatement, statement } from '../../../platform/database/statement';
import { columnsOf } from '../../kernel/select-list';
import { MAX_PROBLEMS } from '../plan/summary';

// An import's row is read and written by statements. As an entity, its report would be compared before each of a
// step's own.

type OfImport = [guildId: string, importId: string];

const PROGRESS = [
  'id',
  'state',
  'name',
  'format',
  'projectId',
  'isPrivate',
  'creatorId',
  'stepsDone',
] as const;

export type Progress = Pick<Row<Import>, (typeof PROGRESS)[number]>;

export const findProgress = statement<OfImport, Progress>(`
  select ${columnsOf(Import, 'i', PROGRESS)} from imports i where guild_id = $1 and id = $2`);

/** `problems` is a JSON list. */
export const noteProgress = statement<
  [...OfImport, stepsDone: number, processed: number, created: number, updated: number, problems: string]
>(`
  update imports set steps_done = $3, processed = processed + $4,
    state = case when state = 'QUEUED' then 'RUNNING' else state end,
    tasks_created = tasks_created + $5, tasks_updated = tasks_updated + $6,
    problem_count = problem_count + jsonb_array_length($7),
    problems = case when $7::jsonb = '[]' or problem_count >= ${MAX_PROBLEMS} then problems
                    else jsonb_path_query_array(problems || $7, '$[0 to ${MAX_PROBLEMS - 1}]') end
  where guild_id = $1 and id = $2`);

export const addStep = statement<[...OfImport, number: number, work: string | null, undo: string | null]>(`
  insert into import_steps (guild_id, import_id, number, work, undo) values ($1, $2, $3, $4, $5)`);

export const findStep = statement<
  [...OfImport, number: number],
  { work: string | null; undo: string | null }
>(`
  select work, undo from import_steps where guild_id = $1 and import_id = $2 and number = $3`);

export const finishStep = statement<[...OfImport, number: number, undo: string]>(`
  update import_steps set work = null, undo = $4 where guild_id = $1 and import_id = $2 and number = $3`);

/** Returns a row for each that it has dropped. */
export const dropSteps = statement<[...OfImport, after: number, limit: number], object>(`
  delete from import_steps where guild_id = $1 and import_id = $2 and number in (
    select number from import_steps where guild_id = $1 and import_id = $2 and number > $3 limit $4)
  returning 1`);

/** Spans all guilds, for the sweep. */
export const findExpiredImports = plannedStatement<
  [now: Instant],
  { guildId: string; id: string; isKept: boolean }
>(`
  select guild_id as "guildId", id, state is not null and not dry_run as "isKept" from imports
  where expires_at <= $1 and (state is null or state in ('DONE', 'FAILED', 'UNDONE')) limit 1000`);

/** The members who have one of the ids or addresses. */
export const findMembersNamed = plannedStatement<
  [guildId: string, names: string[]],
  { id: string; email: string | null }
>(`
  select m.id, u.email from members m join users u using (id)
  where m.guild_id = $1 and (m.id = any($2) or u.email = any($2))`);
