import type { Row } from '../../../../entities/columns';
import { Webhook } from '../../../../entities/webhook';
import { HOUR } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import type { Attempt } from '../../../platform/jobs/worker';
import type { Context } from '../../kernel/context';
import { rateLimit } from '../../kernel/rate-limit';
import { readAsSystem } from '../../kernel/read';
import { LOGGING } from './coverage';
import { deliverToWebhook } from './deliver.jobs';
import { queueEvents } from './queue-events';

/** When a mail server goes down, every notice fails. A few reports say as much as all of them. */
const REPORTS = { what: 'failure reports', max: 5, windowMs: HOUR };

interface Failure {
  name: string;
  payload: unknown;
  attempt: Pick<Attempt, 'number' | 'isLast'>;
}

async function report(ctx: Context, guildId: string, { name, attempt }: Failure): Promise<void> {
  const reader = await readAsSystem(ctx, guildId);
  if (!reader.guild.errorReporting) return;
  const [webhook] = await reader.children(Webhook, { ...LOGGING, projectId: null }).execute<Row<Webhook>[]>();
  if (!webhook) return;
  await rateLimit(ctx, REPORTS, `${guildId} ${name} ${attempt.isLast}`);
  // The error's own text may hold an address, a secret or something personal. It is in the server's log.
  const data = { guildId, job: name, attempt: attempt.number, willRetry: !attempt.isLast };
  await ctx.services.db.transaction((sql) =>
    queueEvents({ ctx, sql }, webhook, [{ type: 'job.failed', timestamp: ctx.now, data }]),
  );
}

/** Tells a guild's webhook of the first and the last failed attempt at one of its jobs. It never throws. */
export async function reportJobFailure(ctx: Context, failure: Failure): Promise<void> {
  const { name, attempt, payload } = failure;
  const { guildId } = (payload ?? {}) as { guildId?: unknown };
  if (
    typeof guildId !== 'string' ||
    name === deliverToWebhook.name ||
    (attempt.number > 1 && !attempt.isLast)
  )
    return;
  await report(ctx, guildId, failure).catch((err: unknown) => {
    // The guild is gone, or has had its share of reports.
    if (!(err instanceof AppError)) ctx.services.log.warn({ err }, 'could not report a failed job');
  });
}
