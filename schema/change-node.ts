import { createUnionType } from 'type-graphql';
import { BookingType } from './booking';
import { BookingLinkType } from './booking-link';
import { EventType } from './calendar';
import { CommentType } from './comment';
import { CoworkerType } from './coworker';
import { DocumentType, TopicType } from './document';
import { FileType, FolderType } from './file';
import { GuildType } from './guild';
import { HealthItemType } from './health';
import { ImportType } from './import';
import { InvitationType } from './invitation';
import { LabelType } from './label';
import { MemberType, RoleType, TeamType } from './member';
import { MilestoneType } from './milestone';
import { OutsideCalendarType } from './outside-calendar';
import { PageDomainType } from './page-domain';
import { ProjectType } from './project';
import { SavedViewType } from './saved-view';
import { TaskType } from './task';
import { TicketType } from './ticket';
import { WebhookType } from './webhook';

const NODE_TYPES = {
  Task: TaskType,
  Comment: CommentType,
  Project: ProjectType,
  Label: LabelType,
  Milestone: MilestoneType,
  Ticket: TicketType,
  SavedView: SavedViewType,
  Topic: TopicType,
  Document: DocumentType,
  Folder: FolderType,
  File: FileType,
  Event: EventType,
  OutsideCalendar: OutsideCalendarType,
  BookingLink: BookingLinkType,
  Booking: BookingType,
  PageDomain: PageDomainType,
  Guild: GuildType,
  Member: MemberType,
  Role: RoleType,
  Team: TeamType,
  Invitation: InvitationType,
  Coworker: CoworkerType,
  HealthItem: HealthItemType,
  Webhook: WebhookType,
  Import: ImportType,
};

export type NodeTypeName = keyof typeof NODE_TYPES;

export const ChangeNode = createUnionType({
  name: 'ChangeNode',
  description: 'A record that a change can be about.',
  types: () => Object.values(NODE_TYPES),
  resolveType: (node: object) => (node as { __typename: NodeTypeName }).__typename,
});
