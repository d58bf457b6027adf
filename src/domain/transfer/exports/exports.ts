import { Readable } from 'node:stream';
import { Context } from '../../kernel/context';
import { read } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import type { Services } from '../../kernel/services';
import { listTasks, type TaskListRequest } from '../../work/tasks/read-tasks';
import { badLink, type ExportOrder, orderIn, tokenOf } from './export-links';
import { tasksCsv } from './tasks-csv';
import { writeArchive } from './write-archive';

const CONTENT_TYPES = { archive: 'application/gzip', csv: 'text/csv; charset=utf-8' };

const describe = ({ urls }: Services, { name, kind }: ExportOrder, token: string) => ({
  name,
  contentType: CONTENT_TYPES[kind],
  token,
  url: `${urls.cdn}/exports?token=${token}`,
});

function basicsOf({ ctx, guildId, guild }: Reader, ending: string) {
  const stem = guild.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'guildhall';
  return { guildId, credentialId: ctx.caller.credentialId, name: `${stem}-${ctx.now.slice(0, 10)}${ending}` };
}

const offer = ({ services }: Reader, order: ExportOrder) =>
  describe(services, order, tokenOf(services, order));

/** An archive of all that the caller may see, or of one project. */
export const exportArchive = (reader: Reader, projectId?: string | null) =>
  offer(reader, {
    ...basicsOf(reader, '.tar.gz'),
    kind: 'archive',
    projectId: projectId == null ? undefined : reader.project(projectId).id,
  });

export async function exportTasks(reader: Reader, list: TaskListRequest) {
  // A bad filter must be refused now, and not once the download has begun.
  await listTasks(reader, {}, list, null);
  return offer(reader, { ...basicsOf(reader, '-tasks.csv'), kind: 'csv', list });
}

/** A link counts only while the credential that asked for it does. Its holder's rights are read anew for each page. */
async function enter(services: Services, token: string) {
  const order = orderIn(services, token);
  const ctx = await Context.under(services, { address: 'export' }, order.credentialId);
  if (!ctx.optionalCaller) throw badLink();
  async function readAfresh(): Promise<Reader> {
    ctx.forget(order.guildId);
    return read(ctx, order.guildId);
  }
  await readAfresh();
  return { order, readAfresh };
}

export const lookUpExport = async ({ services }: Context, token: string) =>
  describe(services, (await enter(services, token)).order, token);

/** The bytes of an export that an operation has released. They are read a page at a time, as the client takes them. */
export async function openExport(services: Services, token: string): Promise<Readable> {
  const { order, readAfresh } = await enter(services, token);
  return order.kind === 'csv'
    ? Readable.from(tasksCsv(readAfresh, order.list), { objectMode: false })
    : writeArchive(readAfresh, order.projectId);
}
