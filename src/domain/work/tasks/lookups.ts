import { generateKeyBetween } from 'fractional-indexing';
import { taken } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { type BoardColumn, positionAtEnd } from './placement';
import { findExternalIds } from './task-references.sql';

/**
 * What adding and editing tasks ask of the database. A batch shares one, so that it asks each question once and its
 * rows are written together. It holds only while nothing else writes in the transaction.
 */
export class Lookups {
  private readonly answers = new Map<string, unknown>();
  private readonly columnEnds = new Map<string, string>();
  private readonly isTaken = new Map<string, boolean>();

  constructor(private readonly tx: GuildTransaction) {}

  async once<T>(question: string, ask: () => Promise<T>): Promise<T> {
    if (!this.answers.has(question)) this.answers.set(question, await ask());
    return this.answers.get(question) as T;
  }

  /** Runs `check` on those of the ids that have not passed it yet. */
  async checkOnce(field: string, ids: string[], check: (ids: string[], field: string) => Promise<void>) {
    const unchecked = ids.filter((id) => !this.answers.has(`${field} ${id}`));
    if (unchecked.length > 0) await check(unchecked, field);
    for (const id of unchecked) this.answers.set(`${field} ${id}`, true);
  }

  async takePositionAtEnd(place: BoardColumn): Promise<string> {
    const last = this.columnEnds.get(place.column.id);
    const position = last ? generateKeyBetween(last, null) : await positionAtEnd(this.tx, place);
    this.columnEnds.set(place.column.id, position);
    return position;
  }

  async loadExternalIds(externalIds: string[]): Promise<void> {
    const unknown = externalIds.filter((id) => !this.isTaken.has(id));
    if (unknown.length === 0) return;
    for (const id of unknown) this.isTaken.set(id, false);
    for (const { externalId } of await findExternalIds(this.tx.sql, this.tx.guildId, unknown))
      this.isTaken.set(externalId, true);
  }

  /** Gives a task an external id, or none, in place of the one that it had. */
  async takeExternalId(next: string | null, former: string | null): Promise<void> {
    if (next === former) return;
    // One that is given up is looked up again if it is asked for, which has it written as free first.
    if (former) this.isTaken.delete(former);
    if (!next) return;
    await this.loadExternalIds([next]);
    if (this.isTaken.get(next)) throw taken('externalId', 'task');
    this.isTaken.set(next, true);
  }
}
