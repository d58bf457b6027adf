import { later, MINUTE } from '../../../platform/clock';
import { countUnverifiedDomains } from '../../calendar/page-domains/page-domains';
import { countBlockedFiles } from '../../files/storage/malware';
import { scanBacklogOf, type scannerState } from '../../files/storage/scan-queue';
import { countIdleCoworkers } from '../../integrations/coworkers/read-coworkers';
import { lapsedWebhooks } from '../../integrations/webhooks/setters';
import { failingWebhooks } from '../../integrations/webhooks/webhook-log';
import type { Reader } from '../../kernel/reader';
import { mailFailingSince } from '../../messages/mail/deliver-mail';
import { type GuildQuota, quotaUsage } from '../../people/guilds/quota-usage';
import type { HealthCode } from './catalogue';
import { countBusyKeys } from './health.sql';

/** How many things each trouble affects. None, or no entry, means that all is well. */
export type Findings = Partial<Record<HealthCode, number>>;

export type ScannerState = Awaited<ReturnType<typeof scannerState>>;

const MAX_SCAN_WAIT_MS = 10 * MINUTE;

const nearing = (limit: number) => Math.ceil((limit * 80) / 100);

const QUOTA_CODES: Record<GuildQuota, [near: HealthCode, reached: HealthCode]> = {
  'bytes of storage': ['STORAGE_NEARLY_FULL', 'STORAGE_FULL'],
  projects: ['PROJECTS_NEAR_LIMIT', 'PROJECTS_AT_LIMIT'],
  topics: ['TOPICS_NEAR_LIMIT', 'TOPICS_AT_LIMIT'],
  labels: ['LABELS_NEAR_LIMIT', 'LABELS_AT_LIMIT'],
  milestones: ['MILESTONES_NEAR_LIMIT', 'MILESTONES_AT_LIMIT'],
};

async function checkQuotas(reader: Reader): Promise<Findings> {
  const findings: Findings = {};
  for (const { quota, current, maximum } of await quotaUsage(reader)) {
    // A plan that allows none of something is no trouble to a guild that has none.
    if (current === 0 || current < nearing(maximum)) continue;
    const [near, reached] = QUOTA_CODES[quota];
    findings[current < maximum ? near : reached] = quota === 'bytes of storage' ? 1 : current;
  }
  return findings;
}

async function checkScanning(reader: Reader, scanner: ScannerState): Promise<Findings> {
  const { pending, failed, oldestPendingAt } = await scanBacklogOf(reader);
  const isBehind = oldestPendingAt && later(oldestPendingAt, MAX_SCAN_WAIT_MS) < reader.ctx.now;
  return {
    MALWARE_BLOCKED: await countBlockedFiles(reader),
    SCANNER_NOT_CONFIGURED: Number(scanner === 'NOT_CONFIGURED'),
    SCANNER_UNREACHABLE: Number(scanner === 'UNREACHABLE'),
    SCANNER_BEHIND: scanner === 'READY' && isBehind ? pending : 0,
    SCANS_FAILED: failed,
  };
}

async function checkKeys({ sql, guildId, services: { plans }, ctx }: Reader): Promise<Findings> {
  const [hourly, monthly] = [nearing(plans.max_hourly_usage), nearing(plans.max_monthly_usage)];
  const [busy] = await countBusyKeys(sql, guildId, ctx.now, ctx.now.slice(0, 13), hourly, monthly);
  return { API_KEY_NEAR_LIMIT: busy?.count };
}

async function checkIntegrations(reader: Reader): Promise<Findings> {
  // Nobody who sees the guild's health could mend a personal project's webhook, or should know of it.
  const webhooks = (await failingWebhooks(reader)).filter(
    ({ projectId }) => !projectId || !reader.directory.project(projectId)?.isPersonal,
  );
  const coworkers = await countIdleCoworkers(reader);
  return {
    WEBHOOK_FAILING: webhooks.length,
    // Personal projects' count here: making a project personal is one way to stop its webhook.
    WEBHOOK_ACCESS_ENDED: (await lapsedWebhooks(reader)).length,
    MAIL_NOT_CONFIGURED: Number(!reader.services.settings.SMTP_URL),
    MAIL_FAILING: (await mailFailingSince(reader)) ? 1 : 0,
    COWORKER_WITHOUT_MODEL: coworkers.withoutModel,
    COWORKER_WITHOUT_SPONSOR: coworkers.withoutSponsor,
  };
}

/** Runs every check with the service's own reader. The scanner is asked beforehand, so this can run in a transaction. */
export async function runChecks(system: Reader, scanner: ScannerState): Promise<Findings> {
  return {
    ...(await checkScanning(system, scanner)),
    ...(await checkQuotas(system)),
    ...(await checkKeys(system)),
    ...(await checkIntegrations(system)),
    DOMAIN_UNVERIFIED: await countUnverifiedDomains(system),
  };
}
