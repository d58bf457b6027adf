import { isDeepStrictEqual } from 'node:util';
import type { Identified, RecordClass } from '../../../../entities/guild-record';
import { isUuid } from '../../../platform/ids';
import type { Parts, WrittenKind } from '../plan/steps';
import { hashOf, type Link } from './links';
import type { Fields, Step } from './step';

/** How one step's parts become records. It is made once what they refer to has been looked up. */
export interface Mapper<P, E> {
  /** The id of the record that a part stands for though no import has made it, such as a label of its name. */
  match?(part: P): string | undefined;
  /** The part as the input of the ordinary rules. What it does not state is undefined. */
  inputOf(part: P, stored?: E): Fields;
  add(input: Fields, part: P): Promise<E>;
  /** Writes what hangs on the record, and returns whether that changed anything. */
  complete?(record: E, part: P, link: Link): Promise<boolean>;
  finish?(): Promise<void>;
}

/** What an import knows of one kind of record. */
export interface Writer<K extends WrittenKind, E extends Identified> {
  kind: K;
  entity: RecordClass<E>;
  prepare(step: Step, parts: Parts[K][]): Promise<Mapper<Parts[K], E>>;
  /** Without this, a record that is there is left as it is. */
  edit?(step: Step, record: E, input: Fields): Promise<unknown>;
}

type AnyWriter = Writer<WrittenKind, Identified>;

/** What a person waits for, and so what an import's progress counts. */
const COUNTED: WrittenKind[] = ['tasks', 'documents', 'files'];

/** Edits a record by its ordinary rule, and notes how to undo that. Returns whether anything changed. */
export async function editUndoably(step: Step, writer: AnyWriter, record: Identified, input: Fields) {
  const former: Fields = { ...record };
  await writer.edit?.(step, record, input);
  const now: Fields = { ...record };
  const changed = Object.keys(input).filter((field) => !isDeepStrictEqual(former[field], now[field]));
  if (changed.length === 0) return false;
  const before = Object.fromEntries(changed.map((field) => [field, former[field]]));
  const after = Object.fromEntries(changed.map((field) => [field, hashOf(now[field])]));
  step.effects.push({ did: 'edit', kind: writer.kind, id: record.id, before, after });
  return true;
}

/** The fields that the source has changed since it was last imported, and their hashes. */
function newsIn(input: Fields, link: Link | undefined) {
  const [fields, seen]: [Fields, Link['seen']] = [{}, { ...link?.seen }];
  for (const [field, value] of Object.entries(input)) {
    const hash = hashOf(value);
    if (value === undefined || hash === seen[field]) continue;
    fields[field] = value;
    if (hash) seen[field] = hash;
    else delete seen[field];
  }
  return { fields, seen };
}

/** Writes one step's parts: makes the records that are new, and brings the others up to date. */
export async function writeParts<K extends WrittenKind, E extends Identified>(
  step: Step,
  writer: Writer<K, E>,
  parts: Parts[K][],
): Promise<void> {
  const { tx, links, tally, of } = step;
  const { kind, entity } = writer;
  await links.load(
    kind,
    parts.map(({ id }) => id),
    entity,
  );
  const mapper = await writer.prepare(step, parts);

  // An archive that comes back to the guild which it left names the very records.
  const candidatesFor = (part: Parts[K]) =>
    [links.idOf(kind, part.id), step.isArchive && isUuid(part.id) && part.id, mapper.match?.(part)].filter(
      (id) => typeof id === 'string',
    );
  const wanted = parts.flatMap(candidatesFor);
  const found = wanted.length > 0 ? await tx.find<Identified>(entity, { id: { $in: wanted } }) : [];
  const seen = found.filter((record) => entity.visibility.to === 'parent' || tx.sees(entity, record));
  const stored = new Map(seen.map((record) => [record.id, record as E]));

  async function make(part: Parts[K]): Promise<void> {
    const input = mapper.inputOf(part);
    const record = await mapper.add(input, part);
    const { seen } = newsIn(input, undefined);
    const link = links.set(kind, part.id, { recordId: record.id, madeBy: of.id, changedBy: of.id, seen });
    stored.set(record.id, record);
    step.effects.push({ did: 'make', kind, id: record.id, linkId: link.id });
    if (kind === 'tasks') tally.tasksCreated++;
    await mapper.complete?.(record, part, link);
  }

  /** Completes a record that this import has made. It needs no undoing, since undoing deletes the record. */
  async function fillIn(record: E, fields: Fields): Promise<boolean> {
    const past = 'updatedAt' in record && { updatedAt: record.updatedAt };
    await writer.edit?.(step, record, fields);
    Object.assign(record, past);
    return true;
  }

  async function update(part: Parts[K], record: E): Promise<void> {
    const known = links.get(kind, part.id);
    const link = known ?? links.set(kind, part.id, { recordId: record.id });
    const { fields, seen } = newsIn(mapper.inputOf(part, record), link);
    let hasChanged = false;
    if (Object.keys(fields).length > 0) {
      const isOwn = link.madeBy === of.id;
      const edit = () => (isOwn ? fillIn(record, fields) : editUndoably(step, writer, record, fields));
      const outcome = await step.attempt(part, part.isFollowUp ? 'A part was left out' : 'Not updated', edit);
      if (outcome !== undefined) {
        if (!isOwn) step.effects.push({ did: 'link', link: { ...link } });
        links.set(kind, part.id, { ...link, seen });
      }
      hasChanged = outcome === true;
    }
    if (await mapper.complete?.(record, part, link)) hasChanged = true;
    if (!hasChanged || link.changedBy === of.id) return;
    links.set(kind, part.id, { ...link, changedBy: of.id });
    if (kind === 'tasks') tally.tasksUpdated++;
  }

  for (const part of parts) {
    const [record] = candidatesFor(part).flatMap((id) => stored.get(id) ?? []);
    if (record) await step.attempt(part, 'Not updated', () => update(part, record));
    else if (!part.isFollowUp) await step.attempt(part, 'Left out', () => make(part));
    if (!part.isFollowUp && COUNTED.includes(kind)) tally.processed++;
  }
  await mapper.finish?.();
}
