import { Readable } from 'node:stream';
import type { SelectQueryBuilder } from '@mikro-orm/postgresql';
import { CalendarEvent } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import { Comment } from '../../../../entities/comment';
import { Coworker } from '../../../../entities/coworker';
import { Document } from '../../../../entities/document';
import { Folder } from '../../../../entities/folder';
import { Label } from '../../../../entities/label';
import { Member } from '../../../../entities/member';
import { Milestone } from '../../../../entities/milestone';
import { type ScanStatus, StoredFile } from '../../../../entities/stored-file';
import { Task } from '../../../../entities/task';
import { Ticket } from '../../../../entities/ticket';
import { Topic } from '../../../../entities/topic';
import { VERSION } from '../../../platform/package';
import { attachmentsOf } from '../../files/stored-files/attachments';
import { parentIdOf } from '../../files/stored-files/sources';
import { batchesOf } from '../../kernel/id-lists';
import type { Reader } from '../../kernel/reader';
import { ARCHIVE_FORMAT, ARCHIVE_VERSION, type RecordKind, RECORDS, type Records } from '../records';
import { addressesOf, linksOf, namesOf, pagesById, type ReadAfresh, taskPages } from './pages';

export interface Entry {
  name: string;
  size: number;
  bytes: Readable;
}

// So many records make a page of a few megabytes at most.
const SHORT = 500;
const LONG = 50;
const DOCUMENTS = 5;
const COMMENTS = 300;

/** The scanner's gate holds for an export as it does for a download. */
const WITHHELD: Partial<Record<ScanStatus, string>> = {
  PENDING: 'it had not been scanned yet',
  INFECTED: 'the virus scanner found malware in it',
  FAILED: 'it could not be scanned',
};

const EVENT_FIELDS = [
  'id',
  'title',
  'location',
  'description',
  'start',
  'end',
  'allDay',
  'timezone',
  'repeatIntervalDays',
  'rrule',
  'repeatUntil',
  'exceptions',
  'creatorId',
  'inviteeIds',
];

function jsonEntry(name: string, json: string): Entry {
  const bytes = Buffer.from(`${json}\n`);
  return { name, size: bytes.length, bytes: Readable.from([bytes]) };
}

async function withCreators<T extends { creatorId: string }>(reader: Reader, rows: T[]) {
  const names = await namesOf(
    reader,
    rows.map(({ creatorId }) => creatorId),
  );
  return rows.map((row) => ({ ...row, creatorName: names.get(row.creatorId) ?? null }));
}

/** The entries of one archive, in the layout that docs/import-export.md describes. */
export class ArchiveEntries {
  private readonly pageCounts = new Map<string, number>();
  private readonly inScope: { projectId?: string };

  constructor(
    private readonly readAfresh: ReadAfresh,
    private readonly projectId?: string,
  ) {
    this.inScope = projectId ? { projectId } : {};
  }

  async *all(): AsyncGenerator<Entry> {
    const reader = await this.readAfresh();
    const { id, name, timezone } = reader.guild;
    const manifest = {
      format: ARCHIVE_FORMAT,
      version: ARCHIVE_VERSION,
      exportedBy: `Guildhall ${VERSION}`,
      exportedAt: reader.ctx.now,
      guild: { id, name, timezone },
    };
    yield jsonEntry('manifest.json', JSON.stringify(manifest, null, 2));
    yield* this.people(reader);
    yield* this.plain('labels', LONG, (each) => each.select(Label));
    yield* this.projects(reader);
    yield* this.plain('milestones', SHORT, (each) => each.select(Milestone, this.inScope));
    yield* this.tasks();
    yield* this.plain('topics', SHORT, (each) => each.select(Topic, this.inScope));
    yield* this.documentsAndTickets();
    if (!this.projectId) yield* this.outsideProjects();
  }

  /** One record a line, with only the fields that are named, so that nothing is exported for being on an entity. */
  private *pageOf(folder: string, fields: string[], records: object[]): Generator<Entry> {
    if (records.length === 0) return;
    const number = (this.pageCounts.get(folder) ?? 0) + 1;
    this.pageCounts.set(folder, number);
    const lines = records.map((record) =>
      JSON.stringify(Object.fromEntries(fields.map((field) => [field, Reflect.get(record, field)]))),
    );
    yield jsonEntry(`${folder}/${String(number).padStart(6, '0')}.json`, `[\n${lines.join(',\n')}\n]`);
  }

  private page<K extends RecordKind>(kind: K, records: Records[K][]): Generator<Entry> {
    return this.pageOf(kind, Object.keys(RECORDS[kind].shape), records);
  }

  private async *plain<K extends RecordKind, T extends Records[K] & { id: string }>(
    kind: K,
    size: number,
    query: (reader: Reader) => SelectQueryBuilder<T>,
  ) {
    for await (const { rows } of pagesById(this.readAfresh, size, query))
      yield* this.page(kind, rows as unknown as T[]);
  }

  private async *people(first: Reader) {
    for await (const { reader, rows } of pagesById(this.readAfresh, SHORT, (each) => each.select(Member))) {
      const ids = rows.map(({ id }) => id);
      const [names, addresses] = [await namesOf(reader, ids), await addressesOf(reader, ids)];
      yield* this.page(
        'people',
        ids.map((id) => ({ id, name: names.get(id) ?? id, email: addresses.get(id) ?? null })),
      );
    }
    const coworkers = await first
      .select(Coworker)
      .select(['id', 'name'])
      .execute<Pick<Coworker, 'id' | 'name'>[]>();
    yield* this.page(
      'people',
      coworkers.map((coworker) => ({ ...coworker, email: null })),
    );
    yield* this.page('roles', [...first.directory.roles.values()]);
  }

  private *projects({ directory, access }: Reader) {
    const projects = [...directory.projects.values()].flatMap((project): Records['projects'] | [] => {
      const { id, isDefault, isPersonal, inBin } = project;
      if (id !== (this.projectId ?? id)) return [];
      if (access.can('VIEW_TASKS', id)) return project;
      // Its documents and tickets need a place, though its name is not the reader's to know.
      const holdsSome = access.can('VIEW_DOCUMENTS', id) || access.can('MANAGE_TICKETS', id);
      return holdsSome ? { id, name: 'Unnamed project', isDefault, isPersonal, inBin, columns: [] } : [];
    });
    for (const some of batchesOf(
      projects.sort((a, b) => (a.id < b.id ? -1 : 1)),
      SHORT,
    ))
      yield* this.page('projects', some);
  }

  private async *tasks() {
    for await (const { reader, tasks } of taskPages(this.readAfresh, this.inScope, {
      orderBy: 'CREATED',
      bin: 'INCLUDE',
    })) {
      const seen = new Set((await reader.inSight(Task, tasks.flatMap(linksOf))).map(({ id }) => id));
      const records = (await withCreators(reader, tasks)).map((task) => ({
        ...task,
        parentId: seen.has(task.parentId ?? '') ? task.parentId : null,
        dependencyIds: task.dependencyIds.filter((id) => seen.has(id)),
        subtasks: task.subtasks.map(({ text, done }) => ({ text, done })),
      }));
      yield* this.page('tasks', records);
      yield* this.comments(
        reader,
        tasks.filter((task) => task.commentCount > 0),
      );
      yield* this.filesOn(
        reader,
        'TASK_ATTACHMENT',
        tasks.filter((task) => task.attachmentCount > 0),
      );
    }
  }

  private async *comments(reader: Reader, tasks: Row<Task>[]) {
    const onTasks = { taskId: { $in: tasks.map(({ id }) => id) } };
    for (let after: object | undefined = tasks.length > 0 ? {} : undefined; after;) {
      const rows: Row<Comment>[] = await reader
        .children(Comment, { $and: [onTasks, after] })
        .orderBy({ taskId: 'asc', createdAt: 'asc' })
        .limit(COMMENTS)
        .execute<Row<Comment>[]>();
      const names = await namesOf(
        reader,
        rows.map(({ authorId }) => authorId),
      );
      yield* this.page(
        'comments',
        rows.map((row) => ({ ...row, authorName: names.get(row.authorId) ?? null })),
      );
      const last = rows[COMMENTS - 1];
      after = last && {
        $or: [{ taskId: { $gt: last.taskId } }, { taskId: last.taskId, createdAt: { $gt: last.createdAt } }],
      };
    }
  }

  private async *documentsAndTickets() {
    const { readAfresh, inScope } = this;
    for await (const { reader, rows } of pagesById(readAfresh, DOCUMENTS, (each) =>
      each.select(Document, inScope),
    )) {
      yield* this.page('documents', await withCreators(reader, rows));
      yield* this.filesOn(reader, 'DOCUMENT_IMAGE', rows);
    }
    for await (const { reader, rows } of pagesById(readAfresh, LONG, (each) =>
      each.select(Ticket, inScope),
    )) {
      yield* this.page('tickets', await withCreators(reader, rows));
      yield* this.filesOn(reader, 'TICKET_ATTACHMENT', rows);
    }
  }

  private async *outsideProjects() {
    yield* this.plain('folders', SHORT, (each) => each.select(Folder));
    const cloudFiles = (each: Reader) =>
      each.children(StoredFile, { source: { $in: each.access.can('VIEW_FILES') ? ['CLOUD_FILE'] : [] } });
    for await (const { reader, rows } of pagesById(this.readAfresh, LONG, cloudFiles))
      yield* this.files(reader, 'CLOUD_FILE', rows);
    for await (const { rows } of pagesById(this.readAfresh, SHORT, (each) => each.select(CalendarEvent)))
      yield* this.pageOf('events', EVENT_FIELDS, rows);
  }

  private async *filesOn(
    reader: Reader,
    source: Parameters<typeof attachmentsOf>[0],
    parents: { id: string }[],
  ) {
    for (const some of batchesOf(parents, 10))
      yield* this.files(
        reader,
        source,
        await attachmentsOf(source)(
          reader,
          some.map(({ id }) => id),
        ),
      );
  }

  private async *files(reader: Reader, source: Records['files']['source'], files: Row<StoredFile>[]) {
    const records: Records['files'][] = [];
    for (const file of await withCreators(
      reader,
      files.map((each) => ({ ...each, creatorId: each.uploaderId })),
    )) {
      const bytes = WITHHELD[file.scanStatus] ? null : await reader.services.store.open(file.id);
      if (bytes) yield { name: `blobs/${file.id}`, size: file.size, bytes };
      const withheld = bytes ? null : (WITHHELD[file.scanStatus] ?? 'its bytes were missing from the store');
      records.push({ ...file, source, parentId: parentIdOf(file), withheld });
    }
    yield* this.page('files', records);
  }
}
