import { Readable } from 'node:stream';
import { Import } from '../../../../entities/import';
import { DAY, later } from '../../../platform/clock';
import { invalid, unknownReference } from '../../../platform/errors';
import { asOutage } from '../../files/stored-files/orphans';
import { noteOrphanObject } from '../../files/stored-files/orphans.sql';
import type { Reader } from '../../kernel/reader';
import { requireOpen } from '../../work/tasks/placement';
import type { Piece } from '../plan/plan-import';
import type { Planner } from '../plan/planner';
import { MAX_PROBLEMS, shortened } from '../plan/summary';
import { foreseeQuotas } from './foresee-quotas';
import type { ImportOptions } from './import-options';
import { addStep } from './imports.sql';
import { matchPeople } from './match-people';
import { bytesOf, type Source } from './receive-source';

const MAX_PEOPLE_SHOWN = 1000;
/** How long an archive's files wait for their steps. */
const FILES_WAIT_MS = 2 * DAY;

/** The project that the import is to go into, if it names one. */
export function targetOf(reader: Reader, { projectId }: ImportOptions) {
  if (!projectId) return undefined;
  const project = reader.directory.project(projectId);
  if (!project || !reader.access.can('VIEW_TASKS', project.id))
    throw unknownReference('projectId', 'a project of this guild');
  reader.require('MANAGE_PROJECTS', project.id);
  requireOpen(project);
  return project;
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

/** Reads the file and stores the import's steps, which stay hidden until it begins. Returns the project to make, if any. */
export async function prepareImport(
  reader: Reader,
  id: string,
  source: Source,
  options: ImportOptions,
  planner: Planner,
) {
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

  const target = targetOf(reader, options);
  const {
    matches,
    people,
    problems: unmatched,
  } = await matchPeople(reader, summary, mapping?.people, target?.id);
  ctx.memory?.setAside();
  const shown = people.slice(0, MAX_PEOPLE_SHOWN);
  const name =
    options.projectName ?? (board?.name.trim() || source.name.replace(/\.\w{1,5}$/, '').trim() || 'Import');
  const overQuota = dryRun
    ? await foreseeQuotas(reader, summary, await planner.mostAssignees(matches), target?.id)
    : [];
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
    guildId,
    id,
    dryRun,
    counts,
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
