import {
  AtSign,
  CalendarCheck,
  CalendarClock,
  CalendarMinus,
  CalendarPlus,
  CalendarX,
  CircleCheck,
  Clock,
  LockOpen,
  type LucideIcon,
  MessageSquare,
  UserRound,
} from 'lucide-react';
import { graphql, type ResultOf } from '../../../client/graphql';

export const INBOX = graphql(`
  query Inbox($guildId: ID!, $unread: Boolean, $after: String) {
    guild(id: $guildId) {
      list: notifications(unread: $unread, first: 50, after: $after) {
        nodes {
          id
          kind
          at
          read
          title
          actorName
          documentId
          bookingId
          eventId
          comment {
            id
            text
          }
          task {
            id
            number
            muted
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

export type Notification = NonNullable<ResultOf<typeof INBOX>['guild']>['list']['nodes'][number];

interface Words {
  icon: LucideIcon;
  /** In the settings. */
  name: string;
  /** In the inbox, given who did it. */
  says: (who: string) => string;
}

export const KINDS: Record<Notification['kind'], Words> = {
  // The task's other assignees and its watchers are told too, so it cannot say "you".
  ASSIGNED: { icon: UserRound, name: 'Assignments', says: (who) => `Assigned by ${who}` },
  MENTIONED: { icon: AtSign, name: 'Mentions', says: (who) => `${who} mentioned you` },
  COMMENTED: { icon: MessageSquare, name: 'Comments', says: (who) => `${who} commented` },
  COMPLETED: { icon: CircleCheck, name: 'Finished tasks', says: (who) => `${who} finished it` },
  UNBLOCKED: { icon: LockOpen, name: 'Unblocked tasks', says: () => 'It no longer waits for anything' },
  DUE_SOON: { icon: Clock, name: 'Deadlines', says: () => 'A reminder of its deadline' },
  INVITED: { icon: CalendarPlus, name: 'Invitations to events', says: (who) => `${who} invited you` },
  MOVED: { icon: CalendarClock, name: 'Moved events', says: (who) => `${who} moved the event` },
  CANCELLED: {
    icon: CalendarX,
    name: 'Cancelled events',
    says: (who) => `${who} cancelled the event, or part of it`,
  },
  UNINVITED: { icon: CalendarMinus, name: 'Withdrawn invitations', says: (who) => `${who} uninvited you` },
  BOOKING: { icon: CalendarCheck, name: 'Bookings', says: () => 'A booking was requested or changed' },
};
