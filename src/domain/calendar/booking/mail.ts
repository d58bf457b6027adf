import { ICalAttendeeStatus, ICalCalendarMethod, ICalEventStatus } from 'ical-generator';
import type { Booking, BookingStatus } from '../../../../entities/booking';
import type { CalendarEvent } from '../../../../entities/calendar-event';
import type { Row } from '../../../../entities/columns';
import { NotificationChoice } from '../../../../entities/notification';
import { MINUTE } from '../../../platform/clock';
import type { Mail } from '../../../platform/mailer';
import { bookingSettingsUrl } from '../../../platform/page-urls';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { batchesOf } from '../../kernel/id-lists';
import { sendMail } from '../../messages/mail/mail.jobs';
import { formatTime, timeStyleOf } from '../../text/format-time';
import { CalendarWriter, icalEvent, icalName } from '../events/ical';
import { durationOf } from '../events/occurrences';
import { peopleOf, type Person } from './hosts';
import { siteOf } from './page';
import { AWAITING_ANSWER } from './statuses';
import { bookingUrl } from './tokens';

type Style = ReturnType<typeof timeStyleOf>;

const NEWS: Record<BookingStatus | 'CHANGED' | 'HANDED_ON' | 'REMINDER', { heading: string; text: string }> =
  {
    PENDING: { heading: 'Requested', text: 'The time is held until the request is confirmed or declined.' },
    RESCHEDULED: { heading: 'Rescheduled', text: 'The new time is held until it is confirmed or declined.' },
    CONFIRMED: { heading: 'Confirmed', text: 'The booking is confirmed.' },
    DECLINED: { heading: 'Declined', text: 'The request was declined.' },
    CANCELLED: { heading: 'Cancelled', text: 'The booking was cancelled.' },
    EXPIRED: { heading: 'Expired', text: 'The request was not answered before its start.' },
    CHANGED: { heading: 'Changed', text: 'The booking has a new time or place.' },
    HANDED_ON: {
      heading: 'Cancelled',
      text: 'The guest has moved the booking, and it has another host now.',
    },
    REMINDER: { heading: 'Reminder', text: 'The meeting is coming up.' },
  };

interface Letter {
  to: { name: string; email: string };
  /** The other side's name. */
  with: string;
  news: keyof typeof NEWS;
  style: Style;
  paragraphs: (string | false | null)[];
  /** What the recipient's calendar is to do, if they take part. */
  method?: 'REQUEST' | 'CANCEL';
  /** A mail that names its guild is dropped if that is deleted first. */
  guildId?: string;
}

function invitation(tx: GuildTransaction, event: Row<CalendarEvent>, letter: Letter): Mail['icalEvent'] {
  const { method, to } = letter;
  if (!method) return undefined;
  const { MAIL_FROM } = tx.services.settings;
  const entry = {
    ...icalEvent(event),
    ...(method === 'CANCEL' && { status: ICalEventStatus.CANCELLED }),
    // The service organises: a host's address stays private, and calendars ignore invitations from oneself.
    organizer: { name: icalName(tx.guild.name), email: /[^\s<]+@[^\s>]+/.exec(MAIL_FROM)?.[0] ?? MAIL_FROM },
    attendees: [
      { name: icalName(to.name), email: to.email, rsvp: false, status: ICalAttendeeStatus.ACCEPTED },
    ],
  };
  return {
    method,
    content: new CalendarWriter({ method: ICalCalendarMethod[method] }).add(entry).toString(),
  };
}

function mailOf(tx: GuildTransaction, booking: Row<Booking>, event: Row<CalendarEvent>, letter: Letter) {
  const { heading, text } = NEWS[letter.news];
  const when = formatTime(booking.start, letter.style);
  const facts = [
    `What: ${booking.title} with ${letter.with}`,
    `When: ${when}, for ${Math.round(durationOf(booking) / MINUTE)} minutes`,
    booking.location && `Where: ${booking.location}`,
  ];
  return {
    guildId: letter.guildId,
    to: letter.to.email,
    subject: `${heading}: ${booking.title} with ${letter.with}, ${when}`,
    text: [text, facts.filter(Boolean).join('\n'), ...letter.paragraphs].filter(Boolean).join('\n\n'),
    icalEvent: invitation(tx, event, letter),
  };
}

interface BookingNews {
  booking: Row<Booking>;
  event: Row<CalendarEvent>;
  changed?: boolean;
  isReminder?: boolean;
  formerHostId?: string;
  outlivesGuild?: boolean;
}

const insidersOf = ({ booking: { hostId, ownerId }, formerHostId = hostId }: BookingNews) => [
  ...new Set([hostId, ownerId, formerHostId]),
];

function lettersOf(
  tx: GuildTransaction,
  about: BookingNews,
  people: Map<string, Person>,
  baseUrl: string,
): Letter[] {
  const { booking, event, changed, isReminder, formerHostId, outlivesGuild } = about;
  const { id, hostId, ownerId, status, name, email, notes, answers, reason } = booking;
  const hostName = people.get(hostId)?.name ?? tx.guild.name;
  const news = isReminder ? 'REMINDER' : changed && status !== 'RESCHEDULED' ? 'CHANGED' : status;
  const requestsUrl = bookingSettingsUrl(tx.services.urls, tx.guildId);
  const method = isReminder ? undefined : booking.eventId ? 'REQUEST' : 'CANCEL';
  const why = reason && `The reason:\n${reason}`;
  const guildId = outlivesGuild ? undefined : tx.guildId;

  const letters: Letter[] = [
    {
      guildId,
      to: { name, email },
      with: hostName,
      news,
      method,
      style: { ...timeStyleOf(tx.guild), timezone: booking.timezone ?? event.timezone },
      paragraphs: [
        why,
        booking.eventId && `To cancel or reschedule:\n${bookingUrl(tx.services, baseUrl, id)}`,
      ],
    },
  ];

  for (const person of insidersOf(about).map((userId) => people.get(userId))) {
    if (!person?.email || person.disabled) continue;
    const isHost = person.id === hostId;
    const wasHost = !isHost && person.id === formerHostId;
    if (isReminder && !isHost) continue;
    const isAsked = AWAITING_ANSWER.includes(status) && (isHost || person.id === ownerId);
    letters.push({
      guildId,
      to: { name: person.name, email: person.email },
      with: name,
      news: wasHost ? 'HANDED_ON' : news,
      method: isHost ? method : wasHost ? 'CANCEL' : undefined,
      style: timeStyleOf({ ...tx.guild, userTimezones: true }, person.member),
      paragraphs: [
        why,
        `Guest: ${name} <${email}>\nHost: ${hostName}\nRequest: ${id}`,
        isAsked && `Confirm or decline it in ${tx.guild.name}:\n${requestsUrl}`,
        notes && `The guest wrote:\n${notes}`,
        ...answers.map(({ label, text }) => `${label}\n${text}`),
      ],
    });
  }
  return letters;
}

/** Tells the guest, the host and the link's owner how each booking now stands. Only the guest's mail has the token. */
export async function mailBothSides(tx: GuildTransaction, news: BookingNews[]): Promise<void> {
  if (news.length === 0) return;
  const people = await peopleOf(tx, [...new Set(news.flatMap(insidersOf))]);
  const choices = await tx.em.find(NotificationChoice, { guildId: tx.guildId, userId: [...people.keys()] });
  for (const { userId, notByMail } of choices) {
    const person = people.get(userId);
    if (person && notByMail.includes('BOOKING')) person.email = null;
  }
  const sites = new Map<string | null, { baseUrl: string }>();
  // Writing invitations takes time, and other requests get their turn between batches.
  for (const batch of batchesOf(news, 50)) {
    const mails = [];
    for (const about of batch) {
      const { booking, event } = about;
      const site = sites.get(booking.pageDomain) ?? (await siteOf(tx, booking.pageDomain));
      sites.set(booking.pageDomain, site);
      mails.push(
        ...lettersOf(tx, about, people, site.baseUrl).map((letter) => mailOf(tx, booking, event, letter)),
      );
    }
    await sendMail.enqueueAll(tx, mails);
  }
}
