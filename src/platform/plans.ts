import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { StartupError } from './errors';
import { BrokenJson, parseJson } from './json';
import { validate } from './validation';

const GB = 1024 ** 3;
const amount = (roomy: number) => z.int().min(0).default(roomy);
const oneOf = <const T extends string>(...names: [T, ...T[]]) =>
  z.string().trim().toLowerCase().pipe(z.enum(names));

const plansFile = z.strictObject({
  free_projects: amount(1000),
  free_topics: amount(10_000),
  free_labels: amount(1000),
  free_milestones: amount(10_000),
  free_task_assignees: amount(100),
  free_labels_per_object: amount(100),
  free_event_invitees: amount(500),
  free_storage_bytes: amount(1000 * GB),
  projects_per_seat: amount(10),
  topics_per_seat: amount(100),
  labels_per_seat: amount(10),
  milestones_per_seat: amount(100),
  task_assignees_per_seat: amount(1),
  event_invites_per_seat: amount(1),
  storage_bytes_per_seat: amount(100 * GB),
  default_seat: oneOf('none', 'starter', 'pro').default('pro'),
  seats_assigned_by: oneOf('admin', 'operator').default('admin'),
  max_hourly_usage: amount(10_000_000),
  max_monthly_usage: amount(1_000_000_000),
  ai_tokens: z
    .strictObject({ free: amount(1_000_000), starter: amount(10_000_000), pro: amount(100_000_000) })
    .prefault({}),
});

export type Plans = z.output<typeof plansFile>;

/** Windows editors and shells save JSON with a byte-order mark, some as UTF-16. */
function decode(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString('hex');
  return new TextDecoder({ fffe: 'utf-16le', feff: 'utf-16be' }[mark] ?? 'utf-8').decode(bytes);
}

/** The built-in plan, with whatever the file overrides. */
export function readPlans(file: string | undefined): Plans {
  try {
    return validate(plansFile, file ? parseJson(decode(readFileSync(file))) : {}, 'the file');
  } catch (error) {
    const subject = error instanceof BrokenJson ? 'the file ' : '';
    throw new StartupError(
      `Bad setting: PLANS_FILE: ${subject}${(error as Error).message.replace(/\s+/g, ' ')}`,
    );
  }
}
