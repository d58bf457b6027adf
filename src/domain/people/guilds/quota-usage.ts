import { Label } from '../../../../entities/label';
import { Member } from '../../../../entities/member';
import { Milestone } from '../../../../entities/milestone';
import { Topic } from '../../../../entities/topic';
import { storageBytesUsed } from '../../files/stored-files/quota';
import { countPaidSeats, maximumOf, type Quota } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';

/** The quotas that a whole guild uses up. What is in the bin counts, and so does what the caller cannot see. */
const USAGE = {
  projects: (reader) => reader.directory.projects.size,
  topics: (reader) => reader.countAll(Topic),
  labels: (reader) => reader.countAll(Label),
  milestones: (reader) => reader.countAll(Milestone),
  'bytes of storage': storageBytesUsed,
} satisfies Partial<Record<Quota, (reader: Reader) => number | Promise<number>>>;

export type GuildQuota = keyof typeof USAGE;

export async function limitsOf(reader: Reader) {
  const paid = await reader
    .select(Member, { seat: { $ne: 'NONE' } })
    .select('id')
    .orderBy({ id: 'asc' })
    .execute<{ id: string }[]>();
  const limit = (quota: Quota) => {
    const withSeats = (seats: number) => maximumOf(quota, reader.services.plans, seats);
    return { maximum: withSeats(paid.length), free: withSeats(0), perSeat: withSeats(1) - withSeats(0) };
  };
  // Counted only when asked for.
  const counted = (quota: GuildQuota) => ({ ...limit(quota), count: () => USAGE[quota](reader) });
  return {
    projects: counted('projects'),
    topics: counted('topics'),
    labels: counted('labels'),
    milestones: counted('milestones'),
    storageBytes: counted('bytes of storage'),
    taskAssignees: limit('assignees on a task'),
    labelsPerObject: limit('labels on one item'),
    eventInvitees: limit('invitees to an event'),
    premiumSeats: paid.length,
    premiumUserIds: paid.map(({ id }) => id),
    seatsAssignedByOperator: reader.services.plans.seats_assigned_by === 'operator',
  };
}

export interface QuotaUsage {
  quota: GuildQuota;
  current: number;
  maximum: number;
}

/** How much of each guild-wide quota is used. */
export async function quotaUsage(reader: Reader): Promise<QuotaUsage[]> {
  const seats = await countPaidSeats(reader);
  const usage: QuotaUsage[] = [];
  for (const quota of Object.keys(USAGE) as GuildQuota[]) {
    const maximum = maximumOf(quota, reader.services.plans, seats);
    usage.push({ quota, current: await USAGE[quota](reader), maximum });
  }
  return usage;
}
