import { CalendarEvent } from '../../../../entities/calendar-event';
import { EventCreateInput } from '../../../../schema/calendar';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { later } from '../../../platform/clock';
import { reservedTo } from '../../../platform/errors';
import { changesTo, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { without } from '../../kernel/id-lists';
import type { ChangeFacts } from '../../kernel/log-entries';
import { requireMembers } from '../../kernel/member-references';
import type { PageRequest } from '../../kernel/paging';
import { requireRoom } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { readDateOrInstant } from '../../text/parse-times';
import { carriedExceptions, keepingAnswers } from './exceptions';
import { readEventTimes } from './read-times';
import { tidyRule } from './repeat-rule';
import { lastEndOf, lastStartOf } from './schedule';
import { durationOf, FOREVER, repeats } from './series';

const TIME_FIELDS = ['start', 'end', 'allDay', 'timezone', 'repeatIntervalDays', 'rrule'];

export const eventsByIds = (reader: Reader, ids: string[]) => reader.byIds(CalendarEvent, ids);

export const listEvents = (reader: Reader, request: PageRequest) => reader.page(CalendarEvent, {}, request);

export async function checkInvitees(tx: GuildTransaction, current: string[], next: string[]): Promise<void> {
  await requireRoom(tx, 'invitees to an event', current.length, next.length);
  await requireMembers(tx, without(next, current), 'inviteeIds');
}

/** Stores an event, whoever asks: a guest's booking makes one too. */
export function insertEvent(
  tx: GuildTransaction,
  fields: Patch<CalendarEvent>,
  facts?: ChangeFacts,
): CalendarEvent {
  const event = tx.create(CalendarEvent, { ...fields, updatedAt: tx.now });
  event.lastStart = lastStartOf(event);
  event.lastEnd = lastEndOf(event);
  tx.record('event.created', event, facts);
  return event;
}

const withoutItsEnd = (rule?: string | null) =>
  rule
    ?.replace(/(COUNT|UNTIL)=\w+/, '')
    .split(';')
    .filter(Boolean)
    .sort()
    .join();

/** Whether changes put the event at other times. To end a series sooner or later does not. */
export const isMove = (event: CalendarEvent, changes: Patch<CalendarEvent>) =>
  TIME_FIELDS.some(
    (field) =>
      field in changes && (field !== 'rrule' || withoutItsEnd(changes.rrule) !== withoutItsEnd(event.rrule)),
  );

/** The event as a patch would leave it. Answers last as long as the invitation and the time that they were given for. */
export function revised(event: CalendarEvent, patch: Patch<CalendarEvent>): CalendarEvent {
  const changes = changesTo(event, patch);
  const next: CalendarEvent = Object.assign(new CalendarEvent(), event, changes);
  if ([...TIME_FIELDS, 'repeatUntil'].some((field) => field in changes)) {
    next.lastStart = lastStartOf(next);
    next.exceptions = carriedExceptions(event, next);
  } else if (changes.exceptions) {
    // A series of the first release has its limit in `lastEnd`, which an exception may move.
    next.lastStart ??= releasedLastStart(event);
  }
  if (next.lastStart ?? !repeats(next)) next.lastEnd = lastEndOf(next);
  const answering = new Set(isMove(event, changes) ? [] : next.inviteeIds);
  return Object.assign(
    next,
    keepingAnswers(next, (id) => answering.has(id)),
  );
}

const releasedLastStart = (event: CalendarEvent) =>
  event.lastEnd === FOREVER ? FOREVER : later(event.lastEnd, -durationOf(event));

export function reviseEvent(tx: GuildTransaction, event: CalendarEvent, patch: Patch<CalendarEvent>): void {
  if (Object.keys(changesTo(event, patch)).length === 0) return;
  const { lastStart, lastEnd, ...fields } = revised(event, patch);
  tx.update('event.updated', event, fields);
  Object.assign(event, { lastStart, lastEnd, sequence: event.sequence + 1, updatedAt: tx.now });
}

export function requireCreator(tx: GuildTransaction, event: CalendarEvent): void {
  if (event.creatorId !== tx.userId)
    throw reservedTo('CREATOR', "Only an event's creator changes it. An invitee can accept or decline.");
}

async function addEvent(tx: GuildTransaction, input: EventCreateInput): Promise<CalendarEvent> {
  await checkInvitees(tx, [], input.inviteeIds ?? []);
  const timezone = input.timezone ?? tx.zone;
  return insertEvent(tx, {
    ...input,
    ...readEventTimes(input, { request: timezone, event: timezone }, { ...input, allDay: false, timezone }),
    rrule: input.rrule && tidyRule(input.rrule),
    repeatUntil: readDateOrInstant('repeatUntil', input.repeatUntil, timezone),
    timezone,
    creatorId: tx.userId,
  });
}

export const createEvent = (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<EventCreateInput>) =>
  inGuild(ctx, ref.guildId, (tx) => {
    tx.require('CREATE_EVENTS');
    return addEvent(tx, validateInput(EventCreateInput, given));
  });
