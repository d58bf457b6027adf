import { openAsBlob } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { StartupError } from '../../platform/errors';
import { counted, progressOf, type Report } from '../backup/progress';
import { connect, type RemoteOptions } from './remote';

const POLL_MS = 250;

export interface ImportCommandOptions extends RemoteOptions {
  project?: string;
  projectName?: string;
  format?: string;
  encoding?: string;
  /** JSON, or the path of a file that holds it. */
  mapping?: string;
  dryRun?: boolean;
}

interface Import {
  id: string;
  state: string;
  format: string;
  project_id?: string;
  total: number;
  processed: number;
  counts: Record<'tasks' | 'comments' | 'documents' | 'files' | 'created' | 'updated', number>;
  problems: { where: string; message: string }[];
  problem_count: number;
  error?: string;
  mapping: object;
}

const unreadable = (file: string) => (error: unknown) => {
  throw new StartupError(`Cannot read ${file}: ${(error as NodeJS.ErrnoException).code}.`);
};

async function formOf(
  file: string,
  { project, projectName, format, encoding, mapping, dryRun }: ImportCommandOptions,
) {
  if (!(await stat(file).catch(unreadable(file))).isFile()) throw new StartupError(`${file} is not a file.`);
  const json =
    !mapping || mapping.trimStart().startsWith('{')
      ? mapping
      : await readFile(mapping, 'utf8').catch(unreadable(mapping));
  const fields = {
    project_id: project,
    project_name: projectName,
    format,
    encoding,
    mapping: json?.trim(),
    dry_run: dryRun,
  };
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.set(name, String(value));
  form.set('file', await openAsBlob(file), path.basename(file));
  return form;
}

function summaryOf({ id, format, counts, project_id: projectId, mapping }: Import, dryRun = false): string {
  const kinds = (['task', 'comment', 'document', 'file'] as const).filter(
    (noun) => noun === 'task' || counts[`${noun}s`] > 0,
  );
  const read = `${kinds.map((noun) => counted(counts[`${noun}s`], noun)).join(', ')} (${format})`;
  if (dryRun) return `Would import ${read}, with this mapping:\n${JSON.stringify(mapping, null, 2)}`;
  const where = projectId ? ` into the project ${projectId}` : '';
  return `Imported ${read}${where}. Made ${counted(counts.created, 'task')} and updated ${counts.updated}. The import's id is ${id}.`;
}

/** Sends a file to a running service, follows the import to its end, and returns a line that sums it up. */
export async function importCommand(
  file: string,
  options: ImportCommandOptions,
  report: Report,
): Promise<string> {
  const body = await formOf(file, options);
  const remote = await connect(options);
  const ask = async (...request: Parameters<typeof remote>) =>
    (await (await remote(...request)).json()) as Import;
  report(`Sending ${file}`);
  let now = await ask('/imports', { method: 'POST', body });
  const advance = progressOf(report, 'Written', now.total);
  while (now.state === 'queued' || now.state === 'running') {
    await pause(POLL_MS);
    const { processed } = now;
    now = await ask(`/imports/${now.id}`);
    if (now.processed > processed) advance(now.processed - processed);
  }

  for (const { where, message } of now.problems) report(`${where}: ${message}`);
  if (now.problem_count > now.problems.length)
    report(`And ${counted(now.problem_count - now.problems.length, 'more problem')}.`);
  if (now.state !== 'done')
    throw new StartupError(`The import ${now.id} did not finish. ${now.error ?? 'Somebody is undoing it.'}`);
  return summaryOf(now, options.dryRun);
}
