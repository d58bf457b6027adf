import type { Identified, RecordClass } from '../../../../entities/guild-record';
import type { Import, ImportLink } from '../../../../entities/import';
import { digest } from '../../../platform/secrets';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { findRecords } from '../../kernel/records.sql';
import type { WrittenKind } from '../plan/steps';
import { findLinks, saveLinks } from './writer.sql';

export type Link = Omit<ImportLink, 'guildId'>;

type LinkedKind = WrittenKind | 'columns';

/** The fields of a subtask and of a column, in an order that does not depend on how the database has stored them. */
const ITEM_FIELDS = ['id', 'text', 'done', 'name', 'status'];

/** Nothing for an empty value, so that a field which a source never fills is never cleared by it. */
export const hashOf = (value: unknown): string | undefined =>
  value == null || (Array.isArray(value) && value.length === 0)
    ? undefined
    : digest(JSON.stringify(value, ITEM_FIELDS)).slice(0, 10);

/** The links of one step. Two files share theirs if they are of one format, and go into one project. */
export class Links {
  private readonly known = new Map<string, Link>();
  private readonly changed = new Set<Link>();

  constructor(
    private readonly tx: GuildTransaction,
    private readonly source: Pick<Import, 'format' | 'projectId'>,
  ) {}

  /** With `entity`, a link counts only if its record is still there. */
  async load(kind: LinkedKind, keys: (string | null | undefined)[], entity?: RecordClass<Identified>) {
    const { sql, guildId } = this.tx;
    const ids = [...new Set(keys)].flatMap((key) => (key == null ? [] : this.linkId(kind, key)));
    const unknown = ids.filter((id) => !this.known.has(id));
    const links = unknown.length > 0 ? await findLinks(sql, guildId, unknown) : [];
    const recordIds = links.map(({ recordId }) => recordId);
    const records =
      entity && links.length > 0 ? await findRecords(sql, entity, guildId, recordIds, 'bare') : [];
    const there = new Set(
      records.flatMap((row) =>
        entity?.visibility.to === 'parent' || (entity && this.tx.sees(entity, row)) ? row.id : [],
      ),
    );
    for (const link of links) if (!entity || there.has(link.recordId)) this.known.set(link.id, link);
  }

  get(kind: LinkedKind, key: string): Link | undefined {
    return this.known.get(this.linkId(kind, key));
  }

  /** The record's id, or null if the key has no link. A null or undefined key is returned as it is. */
  idOf(kind: LinkedKind, key: string | null | undefined): string | null | undefined {
    return key == null ? key : (this.get(kind, key)?.recordId ?? null);
  }

  idsOf(kind: LinkedKind, keys: string[] | undefined): string[] | undefined {
    return keys?.flatMap((key) => this.idOf(kind, key) ?? []);
  }

  set(kind: LinkedKind, key: string, fields: Pick<Link, 'recordId'> & Partial<Link>): Link {
    const id = this.linkId(kind, key);
    const blank = { id, projectId: this.source.projectId, madeBy: null, changedBy: null, seen: {} };
    const link = Object.assign(this.known.get(id) ?? blank, fields);
    this.known.set(id, link);
    this.changed.add(link);
    return link;
  }

  async save(): Promise<void> {
    if (this.changed.size > 0)
      await saveLinks(this.tx.sql, this.tx.guildId, JSON.stringify([...this.changed]));
  }

  private linkId(kind: LinkedKind, key: string): string {
    return digest(`${this.source.format} ${this.source.projectId} ${kind} ${key}`).slice(0, 22);
  }
}
