import type { Change } from '../../../../entities/change';
import type { Row } from '../../../../entities/columns';
import type { NotificationKind } from '../../../../entities/notification';
import type { News } from './notifier';

export const editOf = ({ fields }: Row<Change>, name: string) => fields.find(({ field }) => field === name);

/** The number of the first entry that the change's command wrote. */
export const commandOf = ({ command, seq }: Row<Change>) => command ?? seq;

export const newsOf = (kind: NotificationKind, change: Row<Change>): News => ({
  kind,
  key: `${kind} ${change.seq}`,
  batch: `command ${commandOf(change)}`,
  at: change.at,
  actorId: change.actorId,
});

/** A member is told once of being mentioned in a record, however often it is saved. */
export const mentionOf = (change: Row<Change>): News => ({
  ...newsOf('MENTIONED', change),
  key: `MENTIONED ${change.entityId}`,
});
