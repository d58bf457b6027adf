import { Booking } from './booking';
import { BookingLink } from './booking-link';
import { CalendarEvent } from './calendar-event';
import { CalendarFeed } from './calendar-feed';
import { ChatLink } from './chat-app';
import { Comment } from './comment';
import { Coworker } from './coworker';
import { Document } from './document';
import { Folder } from './folder';
import { Grant } from './grant';
import { Guild } from './guild';
import { HealthItem } from './health';
import { Import } from './import';
import { Invitation } from './invitation';
import { Label } from './label';
import { Member } from './member';
import { Milestone } from './milestone';
import { OutsideCalendar } from './outside-calendar';
import { PageDomain } from './page-domain';
import { Project } from './project';
import { Role } from './role';
import { SavedView } from './saved-view';
import { StoredFile } from './stored-file';
import { Task } from './task';
import { Team } from './team';
import { Ticket } from './ticket';
import { Topic } from './topic';
import { WebhookSubscription } from './webhook-subscription';

interface Meaning {
  /** The class of the record that the entry's `entityId` names. */
  record: new () => { id: string };
  /** It makes every cached directory of the guild obsolete. */
  directory?: true;
  /** It can start or end a condition of the workspace's health. */
  health?: true;
  /** It changes who may do what, whichever fields it names. */
  permissions?: true;
  /** The record's earlier entries keep their text after this deletion, for audits. */
  keepsHistory?: true;
}

/** Every type of change, named `kind.action`. Stored logs hold these names, so none is ever renamed or removed. */
const CHANGES = {
  // Work
  'task.created': { record: Task },
  'task.updated': { record: Task },
  'task.deleted': { record: Task, health: true },
  'task.committed': { record: Task },
  'comment.created': { record: Comment },
  'comment.updated': { record: Comment },
  'comment.deleted': { record: Comment },
  'project.created': { record: Project, directory: true, health: true },
  'project.updated': { record: Project, directory: true, health: true },
  'project.deleted': { record: Project, directory: true, health: true },
  'project.reordered': { record: Project },
  'label.created': { record: Label, health: true },
  'label.updated': { record: Label, health: true },
  'label.deleted': { record: Label, health: true },
  'milestone.created': { record: Milestone, health: true },
  'milestone.updated': { record: Milestone, health: true },
  'milestone.deleted': { record: Milestone, health: true },
  'ticket.created': { record: Ticket },
  'ticket.updated': { record: Ticket },
  'ticket.deleted': { record: Ticket, health: true },
  'saved_view.created': { record: SavedView },
  'saved_view.updated': { record: SavedView },
  'saved_view.deleted': { record: SavedView },

  // Knowledge
  'topic.created': { record: Topic, health: true },
  'topic.updated': { record: Topic, health: true },
  'topic.deleted': { record: Topic, health: true },
  'document.created': { record: Document },
  'document.updated': { record: Document },
  'document.deleted': { record: Document },

  // Files
  'folder.created': { record: Folder, health: true },
  'folder.updated': { record: Folder, health: true },
  'folder.deleted': { record: Folder, health: true },
  'file.created': { record: StoredFile, health: true },
  'file.updated': { record: StoredFile, health: true },
  'file.deleted': { record: StoredFile, health: true },
  'attachment.created': { record: StoredFile, health: true },
  'attachment.updated': { record: StoredFile, health: true },
  'attachment.deleted': { record: StoredFile, health: true },
  'ticket_attachment.created': { record: StoredFile, health: true },
  'ticket_attachment.updated': { record: StoredFile, health: true },
  'ticket_attachment.deleted': { record: StoredFile, health: true },
  'page_asset.created': { record: StoredFile, health: true },
  'page_asset.updated': { record: StoredFile, health: true },
  'page_asset.deleted': { record: StoredFile, health: true },
  'document_image.created': { record: StoredFile, health: true },
  'document_image.updated': { record: StoredFile, health: true },
  'document_image.deleted': { record: StoredFile, health: true },

  // Calendar
  'event.created': { record: CalendarEvent },
  'event.updated': { record: CalendarEvent },
  'event.deleted': { record: CalendarEvent },
  'calendar_feed.created': { record: CalendarFeed },
  'calendar_feed.updated': { record: CalendarFeed },
  'outside_calendar.created': { record: OutsideCalendar },
  'outside_calendar.updated': { record: OutsideCalendar },
  'outside_calendar.deleted': { record: OutsideCalendar },
  'booking_link.created': { record: BookingLink },
  'booking_link.updated': { record: BookingLink },
  'booking_link.deleted': { record: BookingLink },
  'booking.created': { record: Booking },
  'booking.updated': { record: Booking },
  'page_domain.created': { record: PageDomain, health: true },
  'page_domain.updated': { record: PageDomain, health: true },
  'page_domain.deleted': { record: PageDomain, health: true },

  // People
  'guild.updated': { record: Guild, directory: true, health: true },
  'access.changed': { record: Guild, directory: true, permissions: true },
  'member.created': { record: Member, directory: true, health: true, permissions: true },
  'member.updated': { record: Member, directory: true, health: true },
  'member.deleted': { record: Member, directory: true, health: true, permissions: true, keepsHistory: true },
  'role.created': { record: Role, directory: true, permissions: true },
  'role.updated': { record: Role, directory: true },
  'role.deleted': { record: Role, directory: true, permissions: true },
  'team.created': { record: Team, directory: true },
  'team.updated': { record: Team, directory: true },
  'team.deleted': { record: Team, directory: true, permissions: true },
  'grant.updated': { record: Grant, directory: true, permissions: true },
  'invitation.created': { record: Invitation },
  'invitation.updated': { record: Invitation },
  'invitation.deleted': { record: Invitation },

  // Integrations and operations
  'coworker.created': { record: Coworker, health: true },
  'coworker.updated': { record: Coworker, directory: true, health: true },
  'coworker.deleted': { record: Coworker, health: true },
  'coworker.skipped': { record: Coworker, health: true },
  'webhook.created': { record: WebhookSubscription },
  'webhook.updated': { record: WebhookSubscription },
  'webhook.deleted': { record: WebhookSubscription },
  'import.created': { record: Import },
  'import.finished': { record: Import },
  'import.failed': { record: Import },
  'import.undone': { record: Import },
  'chat_link.created': { record: ChatLink },
  'chat_link.deleted': { record: ChatLink },
  'health_item.opened': { record: HealthItem },
  'health_item.updated': { record: HealthItem },
  'health_item.acknowledged': { record: HealthItem },
  'health_item.snoozed': { record: HealthItem },
  'health_item.reactivated': { record: HealthItem },
  'health_item.resolved': { record: HealthItem },
} satisfies Record<`${string}.${string}`, Meaning>;

export type ChangeType = keyof typeof CHANGES;
export type ChangeKind = ChangeType extends `${infer Kind}.${string}` ? Kind : never;
export type ChangeAction = ChangeType extends `${string}.${infer Action}` ? Action : never;
export type RecordOf<Type extends ChangeType> = InstanceType<(typeof CHANGES)[Type]['record']>;

export const CHANGE_TYPES = Object.keys(CHANGES) as ChangeType[];

type FullMeaning = Meaning & { kind: ChangeKind; action: ChangeAction };

const MEANINGS = {} as Record<ChangeType, FullMeaning>;
for (const type of CHANGE_TYPES) {
  const [kind, action] = type.split('.') as [ChangeKind, ChangeAction];
  MEANINGS[type] = { ...CHANGES[type], kind, action };
}

export const meaningOf = ({ type }: { type: ChangeType }): FullMeaning => MEANINGS[type];

/** The id of the record that a change is about, if it is of this kind. */
export const changedId = (change: { type: ChangeType; entityId: string }, kind: ChangeKind) =>
  meaningOf(change).kind === kind ? change.entityId : null;

/** The types that a pattern such as `task.created`, `task.*` or `*` stands for. */
export const typesMatching = (pattern: string) =>
  CHANGE_TYPES.filter((type) => [type, `${MEANINGS[type].kind}.*`, '*'].includes(pattern));
