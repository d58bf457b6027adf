import type { Change, FieldChange } from '../../../entities/change';
import { type ChangeType, meaningOf } from '../../../entities/change-catalogue';
import type { Row } from '../../../entities/columns';
import { Guild } from '../../../entities/guild';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import { isMarked } from '../../../entities/marks';
import { audienceOf, EVERY_MEMBER } from './audience';

export interface ChangeFacts {
  fields?: FieldChange[];
  /** For a record that has no name of its own. */
  title?: string;
  /** The record that it is seen through, for a comment or an attachment. */
  parent?: Identified;
  /** Instead of those who may see the record. */
  audience?: string[];
  /** Puts the entry in this task's history. */
  taskId?: string;
}

/** An entry of the log, less what its transaction adds. */
export type Entry = Omit<
  Row<Change>,
  'guildId' | 'seq' | 'command' | 'actorId' | 'source' | 'appName' | 'at'
>;

const MAX_TITLE = 200;

/** The property that says what a record is called. */
const titlePropertyOf = (record: object) => ['title', 'name', 'text'].find((property) => property in record);

function titleOf(record: object): string | null {
  const title = Reflect.get(record, titlePropertyOf(record) ?? '') as string | undefined;
  return title?.slice(0, MAX_TITLE).toWellFormed() ?? null;
}

/** Who is told of a change to a record as it now is or, with `asIf`, as it was. */
export function toldOf(record: object, facts: ChangeFacts = {}, asIf?: object): string[] {
  if (facts.audience) return facts.audience;
  const subject = facts.parent ?? record;
  if (subject instanceof Guild) return [EVERY_MEMBER];
  const { visibility } = subject.constructor as RecordClass<Identified>;
  return audienceOf(visibility, asIf ? { ...subject, ...asIf } : subject);
}

/** One entry; or two for a record that moves and is edited, since those whom it leaves do not learn what it became. */
export function entriesFor(type: ChangeType, record: { id: string }, facts: ChangeFacts): Entry[] {
  const { fields = [], parent = record } = facts;
  const { kind, record: entity } = meaningOf({ type });
  const left = fields.find(({ field }) => field === 'projectId')?.from as string | undefined;
  const edits = left
    ? fields.filter(({ field }) => field !== 'projectId' && !isMarked(entity, field, 'placement'))
    : [];
  if (edits.length > 0) {
    const renaming = edits.find(({ field }) => field === titlePropertyOf(record));
    const title = renaming ? ((renaming.from as string | undefined) ?? '') : facts.title;
    return [
      ...entriesFor(type, record, {
        ...facts,
        title,
        fields: fields.filter((field) => !edits.includes(field)),
      }),
      ...entriesFor(type, record, { ...facts, fields: edits, audience: undefined }),
    ];
  }
  const audience = [...toldOf(record, facts), ...(left ? toldOf(record, facts, { projectId: left }) : [])];
  return [
    {
      type,
      entityId: record.id,
      title: facts.title ?? titleOf(parent),
      projectId: kind === 'project' ? record.id : ((parent as { projectId?: string }).projectId ?? null),
      previousProjectId: left ?? null,
      taskId: facts.taskId ?? null,
      fields,
      audience: [...new Set(audience)],
    },
  ];
}
