import type { FilterQuery } from '@mikro-orm/postgresql';
import type { Row } from '../../../../entities/columns';
import { Import } from '../../../../entities/import';
import { isUuid } from '../../../platform/ids';
import { decodeCursor, encodeCursor, pageOf, type PageRequest, pageSize } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import type { ImportMapping } from '../model';

/** A report quotes its file, so one about a project that is or was personal is only for whoever began it. */
function visibleTo({ directory, userId }: Reader): FilterQuery<Import> {
  const personalIds = [...directory.personalProjects.byProject.keys()];
  const isShared = { isPrivate: false, $or: [{ projectId: null }, { projectId: { $nin: personalIds } }] };
  return { state: { $ne: null }, $or: [{ creatorId: userId }, { ...isShared, dryRun: false }] };
}

const importsOf = (reader: Reader, where: FilterQuery<Import>) =>
  reader.children(Import, { $and: [visibleTo(reader), where] });

export const importsByIds = async (reader: Reader, ids: string[]) =>
  reader.access.can('MANAGE_PROJECTS')
    ? importsOf(reader, { id: { $in: ids.filter(isUuid) } }).execute<Row<Import>[]>()
    : [];

export async function lookUpImport(reader: Reader, id: string): Promise<Row<Import> | undefined> {
  reader.require('MANAGE_PROJECTS');
  return (await importsByIds(reader, [id]))[0];
}

/** Newest first, without dry runs. */
export async function listImports(reader: Reader, request: PageRequest) {
  reader.require('MANAGE_PROJECTS');
  const [before] = request.after == null ? [] : decodeCursor(request.after, [isUuid]);
  const rows = await importsOf(reader, { dryRun: false, ...(before && { id: { $lt: before } }) })
    .orderBy({ id: 'desc' })
    .limit(pageSize(request.first) + 1)
    .execute<Row<Import>[]>();
  return pageOf(rows, request, {
    cursorOf: ({ id }) => encodeCursor([id]),
    count: () => importsOf(reader, { dryRun: false }).getCount(),
  });
}

const IMPORTS_REMEMBERED = 10;

/** Whom the latest imports of a format into a project took each name for. The newest has the last word. */
export async function earlierPeople(reader: Reader, projectId: string, format: string) {
  const state = { $nin: ['UNDOING' as const, 'UNDONE' as const] };
  const imports = await importsOf(reader, { projectId, format, state, dryRun: false })
    .orderBy({ id: 'desc' })
    .limit(IMPORTS_REMEMBERED)
    .execute<{ mapping: ImportMapping }[]>();
  return new Map(imports.reverse().flatMap(({ mapping }) => Object.entries(mapping.people ?? {})));
}

/** Until when it can be undone, if it can. */
export const undoableUntil = ({ state, dryRun, expiresAt }: Row<Import>) =>
  dryRun || state === 'UNDOING' || state === 'UNDONE' ? null : expiresAt;
