import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { SECOND } from '../../platform/clock';
import { StartupError } from '../../platform/errors';
import { counted, type Report } from '../backup/progress';
import { connect, type RemoteOptions } from './remote';

export interface ExportCommandOptions extends RemoteOptions {
  project?: string;
}

/** Saves the archive or, for a name that ends in `.csv`, the tasks. The file appears whole or not at all. */
export async function exportCommand(
  file: string,
  options: ExportCommandOptions,
  report: Report,
): Promise<string> {
  const remote = await connect(options);
  const query = new URLSearchParams(options.project && { project_id: options.project });
  const { body } = await remote(`${/\.csv$/i.test(file) ? '/tasks' : ''}/export?${query.toString()}`);

  let size = 0;
  async function* counting() {
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      yield chunk;
    }
  }
  const draft = `${file}.${process.pid}.part`;
  const ticker = setInterval(() => report(`Received ${counted(size, 'byte')}`), SECOND);
  try {
    await pipeline(counting, createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw new StartupError(syscall ? `Cannot write ${file}: ${code}.` : 'The download broke off. Try again.');
  } finally {
    clearInterval(ticker);
  }
  return `Exported ${counted(size, 'byte')} to ${file}.`;
}
