import { Booking } from '../../../../entities/booking';
import { CalendarEvent } from '../../../../entities/calendar-event';
import { Comment } from '../../../../entities/comment';
import type { NotificationKind } from '../../../../entities/notification';
import { Task } from '../../../../entities/task';
import { bookingSettingsUrl, guildPageUrl } from '../../../platform/page-urls';
import { datesOf } from '../../calendar/events/occurrences';
import type { Reader } from '../../kernel/reader';
import { findRecords } from '../../kernel/records.sql';
import { formatTime, timeStyleOf } from '../../text/format-time';
import { excerpt, paragraphs } from '../../text/plain-text';
import { taskUrl } from '../../work/tasks/read-tasks';
import { countItems, findItems, type InboxItem } from './inbox.sql';

const MAX_LINES = 20;

interface Parts {
  headline: string;
  quote?: string;
  facts: (string | null | undefined)[];
  link?: string;
}

/** `<@id>` in a comment, as the name that it stands for. */
async function withNames({ directory, sql }: Reader, text: string): Promise<string> {
  const MENTION = /<@!?([\w.:@-]{1,64})>/g;
  const names = await directory.namesOf(
    sql,
    Array.from(text.matchAll(MENTION), ([, id = '']) => id),
  );
  return text.replace(MENTION, (written, id: string) => (names.has(id) ? `@${names.get(id)}` : written));
}

async function leadOf(
  { directory, sql }: Reader,
  { kind, actorId, particulars: { assignees, occurrence } }: InboxItem,
) {
  const names = await directory.namesOf(sql, [...(actorId ? [actorId] : []), ...(assignees?.userIds ?? [])]);
  const actor = names.get(actorId ?? '') ?? 'Someone';
  const whom = assignees
    ? [
        ...assignees.userIds.flatMap((id) => names.get(id) ?? []),
        ...assignees.roleIds.flatMap((id) => directory.roles.get(id)?.name ?? []),
      ].join(', ')
    : 'you';
  const which = { THIS: ' one occurrence of', FOLLOWING: ' the rest of', ALL: '' }[
    occurrence?.scope ?? 'ALL'
  ];
  const leads: Record<NotificationKind, string> = {
    ASSIGNED: `${actor} ${whom ? `assigned ${whom} to` : 'changed the assignees of'}`,
    MENTIONED: `${actor} mentioned you in`,
    COMMENTED: `${actor} commented on`,
    COMPLETED: actorId ? `${actor} completed` : 'Completed:',
    UNBLOCKED: 'No longer blocked:',
    DUE_SOON: 'Due soon:',
    INVITED: `${actor} invited you to`,
    MOVED: `${actor} moved${which}`,
    CANCELLED: `${actor} cancelled${which}`,
    UNINVITED: `${actor} uninvited you from${which}`,
    BOOKING: 'Booking:',
  };
  return excerpt(leads[kind]);
}

/** Nothing if the cause has gone meanwhile. */
async function partsOf(reader: Reader, item: InboxItem): Promise<Parts | undefined> {
  const { guild, guildId, member, sql, services } = reader;
  const time = (value: string) => formatTime(value, timeStyleOf(guild, member));
  const [lead, title] = [await leadOf(reader, item), excerpt(item.title, 120)];
  const project =
    item.projectId && reader.access.can('VIEW_TASKS', item.projectId) && reader.project(item.projectId);
  const place = project ? `${excerpt(guild.name)} / ${excerpt(project.name)}` : excerpt(guild.name);

  if (item.eventId) {
    const [event] = await reader.byIds(CalendarEvent, [item.eventId]);
    const start =
      item.particulars.occurrence?.start ?? (event?.allDay ? datesOf(event).startDate : event?.start);
    if (!start) return undefined;
    return {
      headline: `${lead} ${title}`,
      facts: [place, `${item.kind === 'CANCELLED' ? 'Was to start' : 'Starts'}: ${time(start)}`],
      link: guildPageUrl(services.urls, guildId, `calendar?date=${start.slice(0, 10)}`),
    };
  }
  if (item.bookingId) {
    const [booking] = await reader.byIds(Booking, [item.bookingId]);
    const link = bookingSettingsUrl(services.urls, guildId);
    return (
      booking && {
        headline: `${lead} ${title} is ${booking.status.toLowerCase()}`,
        facts: [place, `Starts: ${time(booking.start)}`],
        link,
      }
    );
  }
  if (!item.taskId) return { headline: `${lead} the document ${title}`, facts: [place] };

  const [task] = await reader.briefs(Task, [item.taskId]);
  const isReminder = item.kind === 'DUE_SOON';
  if (!task || (isReminder && (task.deadline !== item.particulars.deadline || task.status === 'DONE')))
    return undefined;
  const isOverdue = isReminder && task.dueAt !== null && task.dueAt < reader.ctx.now;
  const [comment] = item.commentId ? await findRecords(sql, Comment, guildId, [item.commentId]) : [];
  return {
    headline: `${isOverdue ? 'Overdue:' : lead} #${task.number} ${title}`,
    quote: comment && (await withNames(reader, comment.text.slice(0, 2000).toWellFormed())),
    facts: [place, task.deadline && `Deadline: ${time(task.deadline)}`],
    link: taskUrl(services.urls, task),
  };
}

const lines = (...given: (string | null | undefined)[]) => given.filter(Boolean).join('\n');

/** One message in plain text for the reader's notifications of a batch that are of these kinds; none if there are none. */
export async function writeMessage(reader: Reader, batch: string, kinds: NotificationKind[]) {
  const items = await findItems(reader, { batch, kinds }, MAX_LINES, 'asc');
  const parts: Parts[] = [];
  for (const item of items) parts.push(...[await partsOf(reader, item)].filter((each) => each !== undefined));
  const [first] = parts;
  if (!first) return undefined;

  if (parts.length === 1) {
    const { headline, quote, facts, link } = first;
    return {
      subject: headline,
      text: paragraphs(headline, ...(quote ? [quote.replace(/^/gm, '> ')] : []), lines(...facts, link)),
    };
  }
  const unlisted = items.length < MAX_LINES ? 0 : (await countItems(reader, { batch, kinds })) - MAX_LINES;
  return {
    subject: `${first.headline}, and ${parts.length - 1 + unlisted} more`,
    text: paragraphs(
      ...parts.map(({ headline, link }) => lines(headline, link)),
      lines(unlisted > 0 ? `And ${unlisted} more.` : null, excerpt(reader.guild.name)),
    ),
  };
}
