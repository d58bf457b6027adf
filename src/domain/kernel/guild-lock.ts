import type { Change } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import type { Transaction } from '../../platform/database/database';
import { isPlatformId } from '../../platform/ids';
import type { CredentialHolder } from './accounts.sql';
import { appendChanges } from './change-log.sql';
import type { Context } from './context';
import { type LockedHead, lockHead } from './guild-heads.sql';
import { batchesOf } from './id-lists';

const ENTRIES_A_STATEMENT = 2000;

export type NewEntry = Omit<Row<Change>, 'guildId'>;

const locks = new WeakMap<Transaction, GuildLock>();

/** A transaction's hold on a guild's counter. Its commands move the head in turn, and their entries are written last. */
export class GuildLock {
  /** Whose each credential turned out to be, once the lock was had. */
  readonly holders = new Map<string | null, CredentialHolder>();
  private readonly entries: NewEntry[][] = [];

  private constructor(public head: LockedHead) {}

  /** Returns nothing if there is no such guild. */
  static async take(ctx: Context, sql: Transaction, guildId: string, credentialId: string | null) {
    let lock = locks.get(sql);
    if (lock?.holders.has(credentialId)) return lock;
    const [found] = isPlatformId(guildId) ? await lockHead(sql, guildId, credentialId, ctx.now) : [];
    if (!found) return undefined;
    if (!lock) {
      const taken = (lock = new GuildLock(found));
      locks.set(sql, taken);
      sql.beforeCommit.push(() => taken.writeLog(ctx, sql, guildId));
    }
    lock.holders.set(credentialId, found.holder);
    return lock;
  }

  append(entries: NewEntry[], head: LockedHead): void {
    this.entries.push(entries);
    this.head = head;
  }

  private async writeLog({ services }: Context, sql: Transaction, guildId: string): Promise<void> {
    if (this.entries.length === 0) return;
    const { counter, accessVersion, lastTaskNumber } = this.head;
    for (const some of batchesOf(this.entries.flat(), ENTRIES_A_STATEMENT))
      await appendChanges(sql, guildId, counter, accessVersion, lastTaskNumber, JSON.stringify(some));
    sql.onCommit.push(() => services.wakeUps.announce(guildId));
  }
}
