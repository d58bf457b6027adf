import { BookingLink } from '../../../entities/booking-link';
import { CalendarEvent } from '../../../entities/calendar-event';
import type { ChangeKind } from '../../../entities/change-catalogue';
import { Coworker } from '../../../entities/coworker';
import { Document } from '../../../entities/document';
import { Folder } from '../../../entities/folder';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import { Invitation } from '../../../entities/invitation';
import { Label } from '../../../entities/label';
import { Member } from '../../../entities/member';
import { Milestone } from '../../../entities/milestone';
import { OutsideCalendar } from '../../../entities/outside-calendar';
import { PageDomain } from '../../../entities/page-domain';
import { Project } from '../../../entities/project';
import { Role } from '../../../entities/role';
import { Task } from '../../../entities/task';
import { Team } from '../../../entities/team';
import { Ticket } from '../../../entities/ticket';
import { Topic } from '../../../entities/topic';
import type { NodeTypeName } from '../../../schema/change-node';
import { bookingsByIds } from '../calendar/booking/read-bookings';
import { filesByIds } from '../files/stored-files/files';
import { subscriptionsByIds } from '../integrations/webhooks/read-subscriptions';
import type { Reader } from '../kernel/reader';
import { healthItemsByIds } from '../operations/health/read-health';
import { importsByIds } from '../transfer/imports/read-imports';
import { commentsByIds } from '../work/comments/comments';
import { viewsByIds } from '../work/views/saved-views';

/** Reads those of the records that the reader may see. */
type Fetch = (reader: Reader, ids: string[]) => Promise<{ id: string }[]>;

const briefs =
  (entity: RecordClass<Identified>): Fetch =>
  (reader, ids) =>
    reader.briefs(entity, ids);

const theGuild: Fetch = ({ guild }) => Promise.resolve([guild]);

/** For each kind of change, its record's type in the schema and how to read it; or null if it has no such type. */
export const CHANGED_RECORDS: Record<ChangeKind, [NodeTypeName, Fetch] | null> = {
  task: ['Task', briefs(Task)],
  comment: ['Comment', commentsByIds],
  project: ['Project', briefs(Project)],
  label: ['Label', briefs(Label)],
  milestone: ['Milestone', briefs(Milestone)],
  ticket: ['Ticket', briefs(Ticket)],
  saved_view: ['SavedView', viewsByIds],
  topic: ['Topic', briefs(Topic)],
  document: ['Document', briefs(Document)],
  folder: ['Folder', briefs(Folder)],
  file: ['File', filesByIds],
  attachment: ['File', filesByIds],
  ticket_attachment: ['File', filesByIds],
  page_asset: ['File', filesByIds],
  document_image: ['File', filesByIds],
  event: ['Event', briefs(CalendarEvent)],
  calendar_feed: null,
  outside_calendar: ['OutsideCalendar', briefs(OutsideCalendar)],
  booking_link: ['BookingLink', briefs(BookingLink)],
  booking: ['Booking', bookingsByIds],
  page_domain: ['PageDomain', briefs(PageDomain)],
  guild: ['Guild', theGuild],
  access: null,
  member: ['Member', briefs(Member)],
  role: ['Role', briefs(Role)],
  team: ['Team', briefs(Team)],
  grant: null,
  invitation: ['Invitation', briefs(Invitation)],
  // Its instructions are long, and are not read apart.
  coworker: ['Coworker', (reader, ids) => reader.byIds(Coworker, ids)],
  webhook: ['Webhook', subscriptionsByIds],
  import: ['Import', importsByIds],
  chat_link: null,
  health_item: ['HealthItem', healthItemsByIds],
};
