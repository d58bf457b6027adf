import type { FilterQuery } from '@mikro-orm/postgresql';
import type { Change } from '../../../entities/change';
import { changedId, meaningOf } from '../../../entities/change-catalogue';
import type { Row } from '../../../entities/columns';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import { SECOND } from '../../platform/clock';
import { isUuid } from '../../platform/ids';
import { Consumer, Job } from '../kernel/background';
import type { GuildTransaction } from '../kernel/guild-transaction';
import type { Reader } from '../kernel/reader';
import {
  findDispatchedThrough,
  withholdHistories,
  withholdLabels,
  withholdProjects,
  withholdRecords,
} from './retention.sql';

interface Deleted {
  guildId: string;
  ids: string[];
  /** Those of them that are projects. */
  projectIds?: string[];
  /** The last entry that can be about them. A team's id, for one, may be used again later. */
  through: number;
  /** How often it has waited for the consumers. */
  waits?: number;
}

/** Each wait is twice the last, so after about 17 minutes a consumer that keeps failing is no longer waited for. */
const MAX_WAITS = 10;

function isForgotten(change: Row<Change>): boolean {
  const { action, keepsHistory } = meaningOf(change);
  return action === 'deleted' && !keepsHistory && !change.taskId;
}

/** Takes deleted records' text out of the log, but not before webhooks and notices have been made from it. */
export const forgetDeleted: Job<Deleted> = new Job<Deleted>('forget-deleted', async (ctx, deleted) => {
  const { services } = ctx;
  const { db } = services;
  const { guildId, ids, through, waits = 0 } = deleted;
  const [dispatched] = await findDispatchedThrough(db, guildId);
  if (!dispatched) return;
  if (dispatched.seq < through && waits < MAX_WAITS)
    return forgetDeleted.enqueue(
      { sql: db, services },
      { ...deleted, waits: waits + 1 },
      { delayMs: 2 ** waits * SECOND },
    );

  await withholdRecords(db, guildId, ids, through);
  await withholdHistories(db, guildId, ids.filter(isUuid));
  await withholdProjects(db, guildId, ids.filter(isUuid));
  if (deleted.projectIds?.length) await withholdLabels(db, guildId, deleted.projectIds);
});

export async function forgetRecords(reader: Reader, ids: string[], more: Partial<Deleted> = {}) {
  const { guildId, head } = reader;
  if (ids.length > 0) await forgetDeleted.enqueue(reader, { guildId, ids, through: head.counter, ...more });
}

/** For records that a deletion is about to take along, which get no entry of their own. */
export async function forgetChildren<T extends Identified>(
  tx: GuildTransaction,
  entity: RecordClass<T>,
  where: FilterQuery<NoInfer<T>>,
): Promise<void> {
  const rows = await tx.children(entity, where).select('id').execute<{ id: string }[]>();
  await forgetRecords(
    tx,
    rows.map(({ id }) => id),
  );
}

export const forgetOnDeletion = new Consumer('forget-deleted', (reader, changes) => {
  const deletions = changes.filter(isForgotten);
  return forgetRecords(
    reader,
    deletions.map(({ entityId }) => entityId),
    {
      through: deletions.at(-1)?.seq,
      projectIds: deletions.flatMap((change) => changedId(change, 'project') ?? []),
    },
  );
});
