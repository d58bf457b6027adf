import type { Row } from '../../../../entities/columns';
import { Import } from '../../../../entities/import';
import type { ImportInput } from '../../../../schema/import';
import type { Unchecked } from '../../../../schema/input';
import { later, MINUTE } from '../../../platform/clock';
import { notFound, rateLimited } from '../../../platform/errors';
import type { Upload } from '../../../platform/files/upload';
import { newId } from '../../../platform/ids';
import { freeUnlessKept } from '../../files/stored-files/orphans';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { createProject } from '../../work/projects/write-projects';
import { withPlanner } from '../plan/planner';
import type { Summary } from '../plan/summary';
import type { Effect } from '../writer/step';
import { type ImportOptions, readOptions } from './import-options';
import { recordImport, UNDOABLE_MS } from './import-state';
import { discardImport, runImport } from './imports.jobs';
import { addStep, findProgress } from './imports.sql';
import { prepareImport, targetOf } from './prepare-import';
import { receiveSource } from './receive-source';

const MAX_UNDER_WAY = 5;

async function requireTurn(reader: Reader): Promise<void> {
  if ((await reader.countAll(Import, { state: { $in: ['QUEUED', 'RUNNING'] } })) >= MAX_UNDER_WAY)
    throw rateLimited(`This guild has ${MAX_UNDER_WAY} imports under way. Wait for one to end.`, MINUTE);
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
      prepareImport(reader, id, source, options, planner),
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
