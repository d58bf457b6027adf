import { z } from 'zod';
import { TASK_STATUSES } from '../../../entities/project';
import { TASK_PRIORITIES } from '../../../entities/task';
import { TICKET_STATUSES } from '../../../entities/ticket';

// The records of an archive, which are also what every import is written from. An id is the source's, and means
// something only in its file. Only types are stated here: limits are left to the rules that write the records.

export const ARCHIVE_FORMAT = 'guildhall';
export const ARCHIVE_VERSION = 1;

const id = z.string().max(2000);
const text = z.string();
const instant = z.iso.datetime({ precision: 3 }).regex(/^[1-9]/);
const status = z.enum(TASK_STATUSES);
const origin = { creatorName: text.nullable(), createdAt: instant.nullable() };
const edited = { ...origin, updatedAt: instant.nullable() };

export const RECORDS = {
  people: z.object({ id, name: text, email: text.nullable() }),
  roles: z.object({ id, name: text }),
  labels: z.object({ id, name: text, color: text.nullable(), description: text.nullable() }),
  projects: z.object({
    id,
    name: text,
    isDefault: z.boolean(),
    isPersonal: z.boolean(),
    inBin: z.boolean(),
    columns: z.array(z.object({ id, name: text, status })).max(1000),
  }),
  milestones: z.object({ id, projectId: id, name: text, dueDate: text }),
  tasks: z.object({
    id,
    projectId: id,
    number: z.int().min(1).max(999_999_999).nullable(),
    externalId: text.nullable(),
    text,
    description: text.nullable(),
    columnId: id,
    status,
    /** Sorts by bytes within its column. */
    position: text.nullable(),
    priority: z.enum(TASK_PRIORITIES),
    effort: z.number().nullable(),
    startDate: text.nullable(),
    deadline: text.nullable(),
    repeatDaysInterval: z.int().nullable(),
    repeatAtDayOfMonth: z.int().nullable(),
    repeatEndDate: text.nullable(),
    subtasks: z.array(z.object({ text, done: z.boolean() })),
    labelIds: z.array(id),
    milestoneId: id.nullable(),
    parentId: id.nullable(),
    dependencyIds: z.array(id),
    assignedUserIds: z.array(id),
    assignedRoleIds: z.array(id),
    watcherIds: z.array(id),
    inBin: z.boolean(),
    startedAt: instant.nullable(),
    completedAt: instant.nullable(),
    ...edited,
  }),
  comments: z.object({
    taskId: id,
    text,
    authorName: text.nullable(),
    byAi: z.boolean(),
    createdAt: instant.nullable(),
    editedAt: instant.nullable(),
  }),
  topics: z.object({ id, projectId: id, name: text, inBin: z.boolean() }),
  documents: z.object({
    id,
    projectId: id,
    topicId: id.nullable(),
    title: text,
    content: text,
    labelIds: z.array(id),
    isPublic: z.boolean(),
    inBin: z.boolean(),
    ...edited,
  }),
  tickets: z.object({
    id,
    projectId: id,
    title: text,
    description: text.nullable(),
    reporterEmail: text.nullable(),
    status: z.enum(TICKET_STATUSES),
    ...edited,
  }),
  folders: z.object({ id, parentId: id.nullable(), name: text }),
  files: z.object({
    id,
    source: z.enum(['CLOUD_FILE', 'TASK_ATTACHMENT', 'TICKET_ATTACHMENT', 'DOCUMENT_IMAGE']),
    /** Its folder, task, ticket or document. */
    parentId: id.nullable(),
    name: text,
    size: z.int().min(0),
    contentType: text.max(200),
    /** Why the archive lacks its bytes, if it does. */
    withheld: text.nullable(),
    ...origin,
  }),
};

export type RecordKind = keyof typeof RECORDS;
export type Records = { [K in RecordKind]: z.infer<(typeof RECORDS)[K]> };

/** The records of a whole file. `where` says where one stands in it. */
export type Contents = { [K in RecordKind]: (Records[K] & { where?: string })[] };

export const RECORD_KINDS = Object.keys(RECORDS) as RecordKind[];

export const noContents = () =>
  Object.fromEntries(RECORD_KINDS.map((kind) => [kind, []])) as unknown as Contents;

/** The address of a document's image in its text. It ends in the image's id. */
export const IMAGE_URL =
  /https?:\/\/[^\s()<>"]{1,400}?\/documents\/images\/[^\s/]{1,64}\/[\da-f-]{36}\/([\da-f-]{36})/g;
