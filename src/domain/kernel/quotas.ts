import { Member } from '../../../entities/member';
import { AppError } from '../../platform/errors';
import type { Plans } from '../../platform/plans';
import type { Reader } from './reader';

type Amount = { [K in keyof Plans]: Plans[K] extends number ? K : never }[keyof Plans];

const QUOTAS = {
  projects: ['free_projects', 'projects_per_seat'],
  topics: ['free_topics', 'topics_per_seat'],
  labels: ['free_labels', 'labels_per_seat'],
  milestones: ['free_milestones', 'milestones_per_seat'],
  'assignees on a task': ['free_task_assignees', 'task_assignees_per_seat'],
  'labels on one item': ['free_labels_per_object'],
  'invitees to an event': ['free_event_invitees', 'event_invites_per_seat'],
  'bytes of storage': ['free_storage_bytes', 'storage_bytes_per_seat'],
} satisfies Record<string, [free: Amount, perSeat?: Amount]>;

export type Quota = keyof typeof QUOTAS;

export const countPaidSeats = (reader: Reader) => reader.countAll(Member, { seat: { $ne: 'NONE' } });

export function maximumOf(quota: Quota, plans: Plans, paidSeats: number): number {
  const [free, perSeat] = QUOTAS[quota];
  return plans[free] + (perSeat ? paidSeats * plans[perSeat] : 0);
}

/** Refuses growth past a quota. A guild that is already over one keeps what it has, and may shrink. */
export async function requireRoom(
  reader: Reader,
  quota: Quota,
  current: number,
  wanted = current + 1,
): Promise<void> {
  const { plans } = reader.services;
  // The owner always has a paid seat, so below that much there is no need to count.
  if (wanted <= current || wanted <= maximumOf(quota, plans, 1)) return;
  const maximum = maximumOf(quota, plans, await countPaidSeats(reader));
  if (wanted > maximum) throw new AppError('QUOTA_EXCEEDED', `This guild's plan allows ${maximum} ${quota}.`);
}
