import { Booking } from '../../../../entities/booking';
import { CalendarEvent } from '../../../../entities/calendar-event';
import type { Change } from '../../../../entities/change';
import type { ChangeType } from '../../../../entities/change-catalogue';
import type { Row } from '../../../../entities/columns';
import { Document } from '../../../../entities/document';
import { Notification } from '../../../../entities/notification';
import { Consumer, Job } from '../../kernel/background';
import { findChangesAfter } from '../../kernel/change-log.sql';
import { ignoreGone } from '../../kernel/gone';
import { without } from '../../kernel/id-lists';
import { readAsSystem } from '../../kernel/read';
import { commandOf, editOf, mentionOf, newsOf } from './news';
import { isTaskNews, tellOfTasks } from './news-of-tasks';
import { findNewTasksOfNote } from './news.sql';
import { Notifier } from './notifier';
import { sendNotification } from './send-notification.jobs';

const CHANGES_AT_A_TIME = 500;

type Teller = (notifier: Notifier, change: Row<Change>) => Promise<void>;

const tellOfDocument: Teller = async (notifier, change) => {
  const [document] = await notifier.system.byIds(Document, [change.entityId]);
  if (!document || document.inBin) return;
  await notifier.tell(
    await notifier.mentionedIn(document.content),
    { ...mentionOf(change), documentId: document.id },
    (member) => notifier.sees(member, document.projectId, 'VIEW_DOCUMENTS'),
  );
};

const tellOfEvent: Teller = async (notifier, change) => {
  const [event] = await notifier.system.byIds(CalendarEvent, [change.entityId]);
  if (!event) return;
  const { guildId, sql } = notifier.system;
  const before = (editOf(change, 'inviteeIds')?.from ?? []) as string[];
  const news = { ...newsOf('INVITED', change), key: `INVITED ${event.id}`, eventId: event.id };
  // So that they are told if they are invited again.
  const dropped = without(before, event.inviteeIds);
  if (dropped.length > 0)
    await sql.em.nativeDelete(Notification, { guildId, userId: dropped, key: news.key });
  await notifier.tell(await notifier.membersAmong(without(event.inviteeIds, before)), news);
};

const tellOfBooking: Teller = async (notifier, change) => {
  for (const { id, ownerId, hostId } of await notifier.system.byIds(Booking, [change.entityId]))
    await notifier.tell(await notifier.membersAmong([ownerId, hostId]), {
      ...newsOf('BOOKING', change),
      bookingId: id,
    });
};

/** For records other than tasks: who tells of a type of change, and which field must have changed. */
const TELLERS: Partial<Record<ChangeType, [Teller, field?: string]>> = {
  'document.created': [tellOfDocument],
  'document.updated': [tellOfDocument, 'content'],
  'event.created': [tellOfEvent],
  'event.updated': [tellOfEvent, 'inviteeIds'],
  'booking.created': [tellOfBooking],
  'booking.updated': [tellOfBooking],
};

function tellerOf(change: Row<Change>): Teller | undefined {
  const [teller, field] = TELLERS[change.type] ?? [];
  return !field || editOf(change, field) ? teller : undefined;
}

/**
 * Stores the notifications of whole commands, from the one that begins at `first` to the one that begins at `last`.
 * A role may be the whole guild, so this is a job, which no other guild's changes wait for.
 */
export const notifyOfCommands = new Job<{ guildId: string; first: number; last: number }>(
  'notify-of-commands',
  async (ctx, { guildId, first, last }) => {
    const system = await readAsSystem(ctx, guildId).catch(ignoreGone);
    if (!system) return;
    const notifier = new Notifier(system);
    for (let after: number | undefined = first - 1; after !== undefined;) {
      const read: Row<Change>[] = await findChangesAfter(system.sql, guildId, after, CHANGES_AT_A_TIME);
      const changes = read.filter((change) => commandOf(change) <= last);
      const news = changes.filter(({ source }) => source !== 'IMPORT');
      await tellOfTasks(notifier, news.filter(isTaskNews));
      for (const change of news) await tellerOf(change)?.(notifier, change);
      after = changes[CHANGES_AT_A_TIME - 1]?.seq;
    }
    await notifier.finish(sendNotification);
  },
);

/** A command is handed to the job whole, with the batch that it begins in, so that each member gets one message. */
export const notifyOfChanges = new Consumer('notices', async (reader, changes) => {
  const { sql, guildId, head } = reader;
  const begun = changes.filter(
    (change) => change.source !== 'IMPORT' && commandOf(change) >= (changes[0]?.seq ?? 0),
  );
  const createdIds = begun.flatMap(({ type, entityId }) => (type === 'task.created' ? entityId : []));
  const created = createdIds.length > 0 ? await findNewTasksOfNote(sql, guildId, createdIds) : [];
  const ofNote = new Set(created.map(({ id }) => id));
  const mayGoOn = (change: Row<Change>) => change === changes.at(-1) && change.seq < head.counter;

  const commands = begun
    .filter(
      (change) =>
        mayGoOn(change) ||
        (change.type === 'task.created'
          ? ofNote.has(change.entityId)
          : isTaskNews(change) || tellerOf(change)),
    )
    .map(commandOf);
  const [first, last] = [commands[0], commands.at(-1)];
  if (first && last) await notifyOfCommands.enqueue(reader, { guildId, first, last });
});
