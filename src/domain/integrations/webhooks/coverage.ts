import type { Change } from '../../../../entities/change';
import { meaningOf } from '../../../../entities/change-catalogue';
import type { Row } from '../../../../entities/columns';
import type { Guild } from '../../../../entities/guild';
import { isMarked } from '../../../../entities/marks';
import type { ViewPermission } from '../../../../entities/permission';
import type { Webhook, WebhookEvent } from '../../../../entities/webhook';
import { asSeenBy } from '../../changes/moves';
import { EVERY_MEMBER, holdersOf } from '../../kernel/audience';
import type { Directory } from '../../kernel/directory';

// Which changes go to which logging webhook.

/** Picks the logging webhooks' rows out from the subscriptions'. */
export const LOGGING = { subscriptionId: null };

/** What whoever sets a webhook must hold wherever it reaches. */
export const REQUIRED_VIEWS = ['VIEW_TASKS', 'VIEW_DOCUMENTS', 'VIEW_FILES'] as const;

/** The permissions by which a webhook hears. */
export const viewsOf = ({ projectId, seesGrants }: Row<Webhook>): ViewPermission[] => [
  ...REQUIRED_VIEWS,
  ...(seesGrants ? (['MANAGE_PERMISSIONS'] as const) : []),
  ...(projectId ? [] : (['MANAGE_SETTINGS'] as const)),
];

/** Once a project is made personal, the guild's webhook is sent nothing that waited about it. */
export const stillCovers = (directory: Directory, webhook: Row<Webhook>, { data }: WebhookEvent) =>
  webhook.projectId !== null || !directory.projects.get(data.projectId ?? '')?.isPersonal;

export const urlOf = (directory: Directory, projectId: string | null) =>
  (projectId ? directory.projects.get(projectId) : directory.guild)?.loggingWebhookUrl ?? null;

/** A webhook hears of an import and of its projects, and not of each record that it writes. */
export const isForWebhooks = (change: Row<Change>) =>
  change.source !== 'IMPORT' || ['import', 'project'].includes(meaningOf(change).kind);

export function isAtLevel(change: Row<Change>, level: Guild['logLevel']): boolean {
  const { action, permissions, record } = meaningOf(change);
  switch (level) {
    case 'EVERY_CHANGE':
      return true;
    case 'CREATIONS_AND_DELETIONS':
      return action === 'created' || action === 'deleted';
    case 'PERMISSIONS_ONLY':
      return permissions ?? change.fields.some(({ field }) => isMarked(record, field, 'rights'));
  }
}

/** The projects that are not personal, with those that were not when one of the changes deleted them. */
export function sharedProjectIds(directory: Directory, changes: Row<Change>[]): string[] {
  const deleted = changes.filter(
    ({ type, audience }) => type === 'project.deleted' && audience.includes(holdersOf('VIEW_TASKS')),
  );
  const present = [...directory.projects.values()].filter(({ isPersonal }) => !isPersonal);
  return [...present.map(({ id }) => id), ...deleted.map(({ entityId }) => entityId)];
}

/** Judges a webhook like any reader of the log. It is no user, so what is for named users, such as events, never goes. */
export function toldTo(webhook: Row<Webhook>, sharedIds: string[], changes: Row<Change>[]): Row<Change>[] {
  const { projectId, seesGrants } = webhook;
  const places = projectId ? [projectId] : [null, ...sharedIds];
  const tokens = new Set(places.flatMap((place) => viewsOf(webhook).map((view) => holdersOf(view, place))));
  if (!projectId) tokens.add(EVERY_MEMBER);
  const holds = (token: string) => tokens.has(token);
  // The bare "access changed" is only of use to a webhook that is not told what changed.
  return changes
    .filter(({ type, audience }) =>
      type === 'access.changed' ? !projectId && !seesGrants : audience.some(holds),
    )
    .map((change) => asSeenBy(change, holds));
}
