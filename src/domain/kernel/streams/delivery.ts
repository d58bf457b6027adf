import type { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { instantOf } from '../../../platform/clock';
import type { Sql } from '../../../platform/database/database';
import { groupBy } from '../../../platform/group-by';
import { MB, weightOf } from '../../../platform/weight';
import { isInAudience } from '../audience';
import { Context } from '../context';
import { MemoryAccount } from '../memory/memory-account';
import { Reader, type SharedReads, type View } from '../reader';
import type { Services } from '../services';
import { concerns, type Payload, type Recipient } from './subscriber';
import type { Wave } from './wave';

interface News extends Pick<View, 'head' | 'directory'> {
  changes: Row<Change>[];
}

interface Batch extends News {
  sharedReads: SharedReads;
  /** Resolves once the subscribers whose credentials have ended are dismissed. Nothing is sent before. */
  cleared: Promise<void>;
}

/** What a group's changes may hold together. Heavier ones go a few at a time, and one alone may hold as much as a query. */
const BATCH_BYTES = 4 * MB;

const wants = ({ subscriber, access, member }: Recipient, change: Row<Change>) =>
  change.seq > subscriber.seq &&
  concerns(subscriber, change) &&
  isInAudience(change.audience, access.tokens, member.id);

const groupsOf = (recipients: Recipient[], keyOf: (recipient: Recipient) => string) => [
  ...groupBy(recipients, keyOf).values(),
];

/** Executes the selection for each change that someone in the group wants, with loaders that are new for the batch. */
async function render(services: Services, batch: Batch, group: Recipient[], memory: MemoryAccount) {
  const { changes, head, directory } = batch;
  const [{ subscriber, member, access }] = group as [Recipient];
  const ctx = new Context(services, { address: 'stream' }, subscriber.caller);
  ctx.memory = memory;
  // A shared read waits for nobody's budget, and each group then pays for it.
  const sharedReads: SharedReads = async (key, fetch) => {
    const rows = await batch.sharedReads(key, fetch);
    await memory.take(weightOf(rows));
    return rows;
  };
  const view = { head, directory, sharedReads, member, access };
  ctx.readers.set(member.guildId, new Reader(ctx, ctx.sqlFor(member.guildId), view));
  const rendered = await Promise.all(
    changes.map(async (change) =>
      group.some((recipient) => wants(recipient, change)) ? subscriber.sink.render(change, ctx) : undefined,
    ),
  );
  return { rendered, personal: ctx.personal };
}

function send({ changes }: Batch, rendered: (Payload | undefined)[], recipient: Recipient): void {
  const { subscriber } = recipient;
  if (subscriber.ended) return;
  for (const [index, change] of changes.entries()) {
    const payload = rendered[index];
    if (payload !== undefined && wants(recipient, change)) {
      if (subscriber.sink.isCongested()) return;
      subscriber.sink.send(payload);
    }
    subscriber.seq = Math.max(subscriber.seq, change.seq);
  }
}

/** The batch as far as the last of the next `stride` changes that someone in the group wants. */
function portionOf(batch: Batch, group: Recipient[], stride: number): Batch {
  const wanted = batch.changes.filter((change) => group.some((recipient) => wants(recipient, change)));
  const last = wanted[stride - 1]?.seq ?? Infinity;
  return { ...batch, changes: batch.changes.filter(({ seq }) => seq <= last) };
}

/** Returns the groups that are still to be served, each for itself. */
async function renderAndSend(services: Services, whole: Batch, all: Recipient[]): Promise<Recipient[][]> {
  const [{ subscriber: first }] = all as [Recipient];
  const { stride } = first;
  const group = stride
    ? all.filter(({ subscriber }) => !subscriber.ended && !subscriber.sink.isCongested())
    : all;
  if (group.length === 0) return [];
  const batch = stride ? portionOf(whole, group, stride) : whole;

  const isSingle = stride === 1 || batch.changes.length === 1;
  const memory = new MemoryAccount(services.memory, {
    most: isSingle ? undefined : BATCH_BYTES,
    streamOf: batch.directory.guild.id,
  });
  try {
    const { rendered, personal } = await render(services, batch, group, memory);
    if (memory.refusal && !isSingle) {
      first.stride = 1;
      return [all];
    }
    await batch.cleared;
    // The selection asked who is looking, so the result is only that credential's.
    const apart = personal ? groupsOf(group, ({ subscriber }) => subscriber.caller.credentialId) : [group];
    if (apart.length > 1) return apart;
    for (const recipient of group) send(batch, rendered, recipient);
    if (stride && memory.bytes < BATCH_BYTES / 4)
      first.stride = stride < whole.changes.length ? 2 * stride : undefined;
    return [];
  } finally {
    memory.close();
  }
}

async function deliverTo(services: Services, batch: Batch, group: Recipient[]): Promise<void> {
  const remaining = await renderAndSend(services, batch, group);
  if (remaining.length > 0) await Promise.all(remaining.map((own) => deliverTo(services, batch, own)));
}

/** Those who select the same with equal rights. */
export const groupAlike = (recipients: Recipient[]) =>
  groupsOf(recipients, ({ access }) => access.key).flatMap((alike) =>
    groupsOf(alike, ({ subscriber }) => subscriber.sink.shape),
  );

/** Sends a run of changes, executing once for each group. */
export async function deliver(services: Services, news: News, waves: Wave[]): Promise<void> {
  const sql = services.db.of(news.directory.guild.id);
  const reads = new Map<string, Promise<unknown>>();
  const sharedReads = <T>(key: string, fetch: (sql: Sql) => Promise<T>) => {
    if (!reads.has(key)) reads.set(key, fetch(sql));
    return reads.get(key) as Promise<T>;
  };
  const work: Promise<void>[] = [];
  let cleared = Promise.resolve();
  for (const wave of waves) {
    // Asked after the changes were read, and answered before any is sent; they are rendered meanwhile.
    cleared = cleared.then(() => wave.dismissEnded(sql, instantOf(services.clock.now())));
    work.push(cleared);
    for (const group of news.changes.length > 0 ? wave.groups : [])
      work.push(deliverTo(services, { ...news, sharedReads, cleared }, group));
  }
  // All are awaited even if one fails, or the next turn could send beside a group that is still at work.
  const failure = (await Promise.allSettled(work)).find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
}
