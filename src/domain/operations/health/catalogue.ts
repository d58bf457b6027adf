import type { Row } from '../../../../entities/columns';
import type { HealthCategory, HealthItem, HealthSeverity } from '../../../../entities/health';

interface Trouble {
  category: HealthCategory;
  severity: HealthSeverity;
  title: string;
  recommendedFix: string;
}

const ofSeverity =
  (severity: HealthSeverity) =>
  (category: HealthCategory, title: string, recommendedFix: string): Trouble => ({
    category,
    severity,
    title,
    recommendedFix,
  });

const warning = ofSeverity('WARNING');
const critical = ofSeverity('CRITICAL');

const makeRoom = (things: string) =>
  `Delete ${things} that are no longer needed, or give more members a paid seat.`;
const nearLimit = (things: string) =>
  warning('QUOTAS', `Most of the plan's ${things} are in use`, makeRoom(things));
const atLimit = (things: string) => critical('QUOTAS', `No more ${things} can be made`, makeRoom(things));

/** A limit has one code for nearing it and one for reaching it, so that ignoring the first does not hide the second. */
// prettier-ignore
const CATALOGUE = {
  MALWARE_BLOCKED: critical('SECURITY', 'Files are blocked as malware',
    'Look through the malware report, and delete the files in it.'),
  SCANNER_NOT_CONFIGURED: warning('SECURITY', 'Uploads are not scanned for malware',
    'Ask an operator to run clamd and set CLAMD_ADDRESS.'),
  SCANNER_UNREACHABLE: critical('SECURITY', 'The malware scanner is down, so new uploads cannot be downloaded',
    'Ask an operator to check clamd. Waiting files are scanned when it returns.'),
  SCANNER_BEHIND: warning('SECURITY', 'Files have waited over 10 minutes for their scan',
    'If the scan queue does not shrink, ask an operator to check clamd.'),
  SCANS_FAILED: warning('SECURITY', 'Files could not be scanned, and cannot be downloaded',
    'Retry the scan queue, or delete the files and upload them again.'),

  STORAGE_NEARLY_FULL: warning('STORAGE', 'Storage is nearly full', makeRoom('files')),
  STORAGE_FULL: critical('STORAGE', 'Storage is full', makeRoom('files')),

  PROJECTS_NEAR_LIMIT: nearLimit('projects'),
  PROJECTS_AT_LIMIT: atLimit('projects'),
  TOPICS_NEAR_LIMIT: nearLimit('topics'),
  TOPICS_AT_LIMIT: atLimit('topics'),
  LABELS_NEAR_LIMIT: nearLimit('labels'),
  LABELS_AT_LIMIT: atLimit('labels'),
  MILESTONES_NEAR_LIMIT: nearLimit('milestones'),
  MILESTONES_AT_LIMIT: atLimit('milestones'),
  API_KEY_NEAR_LIMIT: warning('QUOTAS', 'API keys have used most of their requests for the hour or month',
    'Poll less often, subscribe to changes instead, or ask an operator to raise the limit.'),

  WEBHOOK_FAILING: warning('INTEGRATIONS', 'Logging webhooks are failing',
    'Find the cause among the webhook deliveries, then mend the receiver, or change or clear its URL.'),
  WEBHOOK_ACCESS_ENDED: warning('INTEGRATIONS', 'Logging webhooks have stopped, since whoever set them has lost access',
    'Remove each URL, and set it again if you trust its receiver. In a personal project, its creator can.'),
  MAIL_NOT_CONFIGURED: warning('INTEGRATIONS', 'Mail is written to a folder instead of being sent',
    'Ask an operator to set SMTP_URL and MAIL_FROM.'),
  MAIL_FAILING: critical('INTEGRATIONS', 'Mail cannot be sent',
    'Ask an operator to check the mail server. Waiting mail is tried again.'),
  COWORKER_WITHOUT_MODEL: warning('INTEGRATIONS', 'Coworkers have no language model',
    'Ask an operator to set one up, or disable the coworkers.'),
  COWORKER_WITHOUT_SPONSOR: warning('INTEGRATIONS', 'Coworkers have no sponsor, and only answer mentions',
    'Make a member with a pro seat the sponsor of each.'),

  DOMAIN_UNVERIFIED: warning('PAGES', 'Page domains are not verified',
    'Add the TXT record that each domain shows, then verify it.'),
} satisfies Record<string, Trouble>;

export type HealthCode = keyof typeof CATALOGUE;

export const HEALTH_CODES = Object.keys(CATALOGUE) as HealthCode[];

export const described = (item: Row<HealthItem>) => ({ ...item, ...CATALOGUE[item.code as HealthCode] });

export type DescribedItem = ReturnType<typeof described>;
