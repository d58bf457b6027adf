import { Entity, Index, Unique } from '@mikro-orm/core';
import { Flag, type Instant, Json, SqlIndex, Text, TextList, Timestamp, Uuid } from './columns';
import { GuildOwned, GuildRecord } from './guild-record';
import { Member } from './member';
import { References } from './references';
import { Task } from './task';

export const NOTIFICATION_KINDS = [
  'ASSIGNED',
  'MENTIONED',
  'COMMENTED',
  'COMPLETED',
  'UNBLOCKED',
  'DUE_SOON',
  'INVITED',
  'MOVED',
  'CANCELLED',
  'UNINVITED',
  'BOOKING',
] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

/** What a message says beyond the kind. */
export interface Particulars {
  /** Who was assigned, unless it is the member who is told. Nobody, if the log kept no lists. */
  assignees?: { userIds: string[]; roleIds: string[] };
  deadline?: string;
  /** The occurrence that is meant. The title is kept for someone who can no longer read the event. */
  occurrence?: { start: string; scope: 'THIS' | 'FOLLOWING' | 'ALL'; title?: string };
}

/** Something that one member is told of. It holds no text, except such a title: whether they may see its record is judged at each read. */
@Entity({ tableName: 'notifications' })
@Unique({ properties: ['guildId', 'userId', 'key'] })
@Index({ properties: ['guildId', 'userId', 'id'] })
@Index({ properties: ['guildId', 'batch', 'userId'] })
@SqlIndex('notifications_unread_index', 'notifications (guild_id, user_id, id) where not read')
export class Notification extends GuildRecord {
  @Text() @References(() => Member) userId!: string;
  @Text() kind!: NotificationKind;
  /** Names its cause, of which a member is told once. */
  @Text() key!: string;
  /** A member's notifications of one batch go out as one message. */
  @Text() batch!: string;
  /** Whether that message has been queued. */
  @Flag() queued!: boolean;
  @Flag() read!: boolean;
  @Timestamp({ index: true }) at!: Instant;
  @Text({ nullable: true }) actorId!: string | null;
  @Json() particulars!: Particulars;

  /** It is about one of these four. They have no foreign keys: the row is not listed once its record is gone. */
  @Uuid({ nullable: true }) taskId!: string | null;
  @Uuid({ nullable: true }) documentId!: string | null;
  @Uuid({ nullable: true }) eventId!: string | null;
  @Uuid({ nullable: true }) bookingId!: string | null;
  /** A comment on the task. */
  @Uuid({ nullable: true }) commentId!: string | null;
}

/** That a record has mentioned a member. It outlasts the notification, so that a later edit does not notify them again. */
@Entity({ tableName: 'mentions' })
export class Mention extends GuildOwned {
  @Text({ primary: true }) @References(() => Member) userId!: string;
  /** A task, comment or document. */
  @Uuid({ primary: true }) recordId!: string;
}

/** The kinds that a member has turned off. Without a row, every kind goes by every channel. */
@Entity({ tableName: 'notification_choices' })
export class NotificationChoice extends GuildOwned {
  @Text({ primary: true }) @References(() => Member) userId!: string;
  @TextList() notByMail: NotificationKind[] = [];
  @TextList() notByChat: NotificationKind[] = [];
}

@Entity({ tableName: 'task_mutes' })
@Index({ properties: ['guildId', 'userId'] })
export class TaskMute extends GuildOwned {
  @Uuid({ primary: true }) @References(() => Task) taskId!: string;
  @Text({ primary: true }) @References(() => Member) userId!: string;
}
