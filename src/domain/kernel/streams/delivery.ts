import type { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import { isInAudience } from '../audience';
import { Context } from '../context';
import type { Membership } from '../directory';
import { Reader, type View } from '../reader';
import type { Services } from '../services';
import { concerns, type Subscriber } from './subscriber';

export interface Recipient extends Membership {
  subscriber: Subscriber;
}

export interface Batch extends Pick<View, 'head' | 'directory' | 'sharedReads'> {
  changes: Row<Change>[];
  /** Resolves once the subscribers whose credentials have ended are dismissed. Nothing is sent before. */
  cleared: Promise<void>;
}

const wants = ({ subscriber, access, member }: Recipient, change: Row<Change>) =>
  change.seq > subscriber.seq &&
  concerns(subscriber, change) &&
  isInAudience(change.audience, access.tokens, member.id);

function groupBy(recipients: Recipient[], keyOf: (recipient: Recipient) => string): Recipient[][] {
  const groups = new Map<string, Recipient[]>();
  for (const recipient of recipients) {
    const key = keyOf(recipient);
    if (!groups.get(key)?.push(recipient)) groups.set(key, [recipient]);
  }
  return [...groups.values()];
}

/** Executes the selection for each change that someone in the group wants, with loaders that are new for the batch. */
async function render(
  services: Services,
  { changes, head, directory, sharedReads }: Batch,
  group: Recipient[],
) {
  const [{ subscriber, member, access }] = group as [Recipient];
  const ctx = new Context(services, { address: 'stream' }, subscriber.caller);
  ctx.readers.set(
    member.guildId,
    new Reader(ctx, services.db.of(member.guildId), { head, directory, sharedReads, member, access }),
  );
  const rendered = await Promise.all(
    changes.map(async (change) =>
      group.some((recipient) => wants(recipient, change)) ? subscriber.sink.render(change, ctx) : undefined,
    ),
  );
  return { rendered, personal: ctx.personal };
}

function send({ changes }: Batch, rendered: (string | undefined)[], recipient: Recipient): void {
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

async function deliverTo(services: Services, batch: Batch, group: Recipient[]): Promise<void> {
  const { rendered, personal } = await render(services, batch, group);
  await batch.cleared;
  // The selection asked who is looking, so the result is only that credential's.
  const apart = personal ? groupBy(group, ({ subscriber }) => subscriber.caller.credentialId) : [group];
  if (apart.length > 1) await Promise.all(apart.map((own) => deliverTo(services, batch, own)));
  else for (const recipient of group) send(batch, rendered, recipient);
}

/** Those who select the same with equal rights. */
export const groupAlike = (recipients: Recipient[]) =>
  groupBy(recipients, ({ access }) => access.key).flatMap((alike) =>
    groupBy(alike, ({ subscriber }) => subscriber.sink.shape),
  );

/** Sends a run of changes, executing once for each group. */
export async function deliver(services: Services, batch: Batch, groups: Recipient[][]): Promise<void> {
  const reads = new Map<string, Promise<unknown>>();
  const sharedReads = <T>(key: string, fetch: () => Promise<T>) => {
    if (!reads.has(key)) reads.set(key, fetch());
    return reads.get(key) as Promise<T>;
  };
  // All are awaited even if one fails, or the next turn could send beside a group that is still at work.
  const results = await Promise.allSettled([
    batch.cleared,
    ...groups.map((group) => deliverTo(services, { ...batch, sharedReads }, group)),
  ]);
  const failure = results.find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
}
