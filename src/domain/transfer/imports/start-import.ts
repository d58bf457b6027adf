import { Readable } from 'node:stream';
import type { Row } from '../../../../entities/columns';
import { Import } from '../../../../entities/import';
import type { ImportInput } from '../../../../schema/import';
import type { Unchecked } from '../../../../schema/input';
import { DAY, later, MINUTE } from '../../../platform/clock';
import { invalid, notFound, rateLimited, unknownReference } from '../../../platform/errors';
import type { Upload } from '../../../platform/files/upload';
import { newId } from '../../../platform/ids';
import { asOutage, freeUnlessKept } from '../../files/stored-files/orphans';
import { noteOrphanObject } from '../../files/stored-files/orphans.sql';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { createProject } from '../../work/projects/write-projects';
import { requireOpen } from '../../work/tasks/placement';
import type { Piece } from '../plan/plan-import';
import { type Planner, withPlanner } from '../plan/planner';
import { MAX_PROBLEMS, shortened, type Summary } from '../plan/summary';
import type { Effect } from '../writer/step';
import { foreseeQuotas } from './foresee-quotas';
import { type ImportOptions, readOptions } from './import-options';
import { recordImport, UNDOABLE_MS } from './import-state';
import { discardImport, runImport } from './imports.jobs';
import { addStep, findProgress } from './imports.sql';
import { matchPeople } from './match-people';
import { bytesOf, receiveSource, type Source } from './receive-source';

const MAX_UNDER_WAY = 5;
const MAX_PEOPLE_SHOWN = 1000;
/** How long an archive's files wait for their steps. */
const FILES_WAIT_MS = 2 * DAY;

/** The project that the import is to go into, if it names one. */
function targetOf(reader: Reader, { projectId }: ImportOptions) {
  if (!projectId) return undefined;
  const project = reader.directory.project(projectId);
  if (!project || !reader.access.can('VIEW_TASKS', project.id))
    throw unknownReference('projectId', 'a project of this guild');
  reader.require('MANAGE_PROJECTS', project.id);
  requireOpen(project);
  return project;
}

async function requireTurn(reader: Reader): Promise<void> {
  if ((await reader.countAll(Import, { state: { $in: ['QUEUED', 'RUNNING'] } })) >= MAX_UNDER_WAY)
    throw rateLimited(`This guild has ${MAX_UNDER_WAY} imports under way. Wait for one to end.`, MINUTE);
}

async function storePieces({ ctx, services, guildId }: Reader, id: string, pieces: AsyncIterable<Piece>) {
  const sql = services.db.of(guildId);
  let number = 0;
  for await (const piece of pieces) {
    if ('work' in piece) {
      await addStep(sql, guildId, id, ++number, piece.work, null);
    } else {
      await noteOrphanObject(sql, piece.key, later(ctx.now, FILES_WAIT_MS));
      await services.store.put(piece.key, Readable.from([piece.bytes])).catch(asOutage(services));
    }
  }
}

/** Reads the file and stores all that the import will do, as yet unseen. Returns the project to make, if any. */
async function prepare(reader: Reader, id: string, source: Source, options: ImportOptions, planner: Planner) {
  const { ctx, services, guildId, guild } = reader;
  const { format, encoding, mapping, dryRun = false } = options;
  const summary = await planner.read(await bytesOf(services, source), {
    timezone: guild.timezone,
    format,
    encoding,
    mapping,
  });
  const { board, counts, table, firstTasks } = summary;
  const misplaced = (['projectId', 'projectName'] as const).find((field) => !board && options[field]);
  if (misplaced) throw invalid(misplaced, 'cannot be given for an archive, which brings its own projects');

  const { matches, people, problems: unmatched } = await matchPeople(reader, summary, mapping?.people);
  ctx.memory?.setAside();
  const shown = people.slice(0, MAX_PEOPLE_SHOWN);
  const name =
    options.projectName ?? (board?.name.trim() || source.name.replace(/\.\w{1,5}$/, '').trim() || 'Import');
  const target = targetOf(reader, options);
  const overQuota = dryRun ? await foreseeQuotas(reader, summary, target?.id) : [];
  const problems = [...overQuota, ...summary.problems, ...unmatched.slice(0, MAX_PROBLEMS).map(shortened)];
  const preview = {
    projectName: target?.name ?? (board && name),
    columns: board?.columns ?? [],
    people: shown,
    tasks: firstTasks,
    table,
  };
  await services.db.of(guildId).em.insert(Import, {
    ...new Import(),
    ...{ guildId, id, dryRun, counts },
    name: source.name,
    format: summary.format,
    isPrivate: summary.hasPersonalProjects,
    creatorId: reader.userId,
    total: counts.tasks + counts.documents + counts.files,
    problems: problems.slice(0, MAX_PROBLEMS),
    problemCount: overQuota.length + summary.problemCount + unmatched.length,
    mapping: {
      ...summary.mapping,
      people: Object.fromEntries(shown.map((each) => [each.name, each.memberId])),
    },
    preview: dryRun ? preview : null,
    createdAt: ctx.now,
    expiresAt: later(ctx.now, DAY),
  });
  if (!dryRun) await storePieces(reader, id, planner.pieces(matches));
  return board && !target
    ? { name, columns: board.columns.map(({ name, status }) => ({ name, status })) }
    : undefined;
}

type NewProject = { name: string; columns: Omit<NonNullable<Summary['board']>['columns'][number], 'id'>[] };

async function begin(
  tx: GuildTransaction,
  id: string,
  options: ImportOptions,
  wanted?: NewProject,
): Promise<Row<Import>> {
  const { guildId, now } = tx;
  tx.require('MANAGE_PROJECTS');
  const [record] = await tx.find(Import, { id });
  if (!record) throw notFound('import');
  const target = targetOf(tx, options);
  if (options.dryRun)
    return Object.assign(record, { state: 'DONE', finishedAt: now, projectId: target?.id ?? null });

  await requireTurn(tx);
  const project = wanted ? await createProject(tx, tx, wanted) : target;
  const made: Effect[] = wanted && project ? [{ did: 'make', kind: 'projects', id: project.id }] : [];
  await addStep(tx.sql, guildId, id, 0, null, JSON.stringify(made));
  Object.assign(record, {
    state: 'QUEUED',
    projectId: project?.id ?? null,
    isPrivate: project?.isPersonal ?? record.isPrivate,
    expiresAt: later(now, UNDOABLE_MS),
  });
  recordImport(tx, 'created', record);
  await runImport.enqueue(tx, { guildId, id, memberId: tx.userId });
  return record;
}

/** Takes a file in and reads it. One that cannot be read is refused here; the writing is left to a job. */
export async function startImport(
  ctx: Context,
  { guildId }: GuildRef,
  upload: Upload,
  given: Unchecked<ImportInput> | null = {},
) {
  const { services } = ctx;
  const id = newId();
  try {
    const reader = await read(ctx, guildId);
    reader.require('MANAGE_PROJECTS');
    const source = await receiveSource(ctx, id, upload);
    const options = readOptions({ ...given, ...(await upload.input()) });
    targetOf(reader, options);
    const wanted = await withPlanner(guildId, source.size, (planner) =>
      prepare(reader, id, source, options, planner),
    );
    return await inGuild(ctx, guildId, (tx) => begin(tx, id, options, wanted));
  } finally {
    await freeUnlessKept(services, id);
    await discardUnlessBegun(ctx, guildId, id);
    await upload.drop();
  }
}

/** After a refusal, or a repeat under an idempotency key. What this misses is left to the sweep. */
async function discardUnlessBegun({ services }: Context, guildId: string, id: string): Promise<void> {
  try {
    const [progress] = await findProgress(services.db, guildId, id);
    if (progress?.state === null) await discardImport(services, guildId, id);
  } catch (err) {
    services.log.warn({ err }, 'left an import to the sweep');
  }
}
