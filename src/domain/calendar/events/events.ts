import { CalendarEvent } from '../../../../entities/calendar-event';
import { EventCreateInput, type EventUpdateInput } from '../../../../schema/calendar';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { DAY } from '../../../platform/clock';
import { invalid, reservedTo } from '../../../platform/errors';
import { changesTo, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { editList, without } from '../../kernel/id-lists';
import { requireMembers } from '../../kernel/member-references';
import type { PageRequest } from '../../kernel/paging';
import { requireRoom } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';
import type { GuildRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { dueAtOf, readDateOrInstant, readInstant } from '../../text/parse-times';
import { durationOf, lastEndOf, occurrencesOf } from './occurrences';

const TIME_FIELDS = ['start', 'end', 'timezone', 'repeatIntervalDays'];

export const eventsByIds = (reader: Reader, ids: string[]) => reader.byIds(CalendarEvent, ids);

export const listEvents = (reader: Reader, request: PageRequest) => reader.page(CalendarEvent, {}, request);

function readTimes(tx: GuildTransaction, input: EventUpdateInput): Patch<CalendarEvent> {
  const zone = input.timezone ?? tx.zone;
  return {
    start: readInstant('start', input.start, zone),
    end: readInstant('end', input.end, zone),
    repeatUntil: readDateOrInstant('repeatUntil', input.repeatUntil, zone),
  };
}

/** Checks that the times fit together, and works out when the event is over. */
function schedule(tx: GuildTransaction, event: CalendarEvent): void {
  const { start, repeatIntervalDays, repeatUntil } = event;
  if (event.end <= start) throw invalid('end', 'must be after the start');
  if (repeatUntil && !repeatIntervalDays) throw invalid('repeatUntil', 'needs a repeat interval');
  if (repeatUntil && dueAtOf(repeatUntil, tx.guild.timezone) < start)
    throw invalid('repeatUntil', 'cannot be before the start');
  if (repeatIntervalDays && durationOf(event) > repeatIntervalDays * DAY)
    throw invalid('repeatIntervalDays', 'must be at least as long as the event');
  event.lastEnd = lastEndOf(event, tx.guild.timezone);
}

async function checkInvitees(tx: GuildTransaction, current: string[], next: string[]): Promise<void> {
  await requireRoom(tx, 'invitees to an event', current.length, next.length);
  await requireMembers(tx, without(next, current), 'inviteeIds');
}

/** Stores an event, whoever asks: a guest's booking makes one too. */
export function insertEvent(tx: GuildTransaction, fields: Patch<CalendarEvent>): CalendarEvent {
  const event = tx.create(CalendarEvent, { ...fields, updatedAt: tx.now });
  schedule(tx, event);
  tx.record('event.created', event);
  return event;
}

/** Applies a patch. Answers last as long as the invitation and the time that they were given for. */
export function reviseEvent(tx: GuildTransaction, event: CalendarEvent, patch: Patch<CalendarEvent>): void {
  const changes = changesTo(event, patch);
  if (Object.keys(changes).length === 0) return;
  const moved = TIME_FIELDS.some((field) => field in changes);
  const membership = new Set(moved ? [] : (changes.inviteeIds ?? event.inviteeIds));
  tx.update('event.updated', event, {
    ...changes,
    acceptedIds: event.acceptedIds.filter((id) => membership.has(id)),
    declinedIds: event.declinedIds.filter((id) => membership.has(id)),
  });
  if (moved || 'repeatUntil' in changes) schedule(tx, event);
  event.sequence++;
  event.updatedAt = tx.now;
}

function answer(tx: GuildTransaction, event: CalendarEvent, accepted: boolean): void {
  const me = [tx.userId];
  const listed = (ids: string[], is: boolean) => editList('accepted', ids, is ? { add: me } : { remove: me });
  tx.update('event.updated', event, {
    acceptedIds: listed(event.acceptedIds, accepted),
    declinedIds: listed(event.declinedIds, !accepted),
  });
}

export function requireCreator(tx: GuildTransaction, event: CalendarEvent): void {
  if (event.creatorId !== tx.userId)
    throw reservedTo('CREATOR', "Only an event's creator changes it. An invitee can accept or decline.");
}

async function addEvent(tx: GuildTransaction, input: EventCreateInput): Promise<CalendarEvent> {
  tx.require('CREATE_EVENTS');
  await checkInvitees(tx, [], input.inviteeIds ?? []);
  return insertEvent(tx, {
    ...input,
    ...readTimes(tx, input),
    timezone: input.timezone ?? tx.zone,
    creatorId: tx.userId,
  });
}

export const createEvent = (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<EventCreateInput>) =>
  inGuild(ctx, ref.guildId, (tx) => {
    tx.require('CREATE_EVENTS');
    return addEvent(tx, validateInput(EventCreateInput, given));
  });

function isOccurrence(event: CalendarEvent, times: Patch<CalendarEvent>): boolean {
  const [start, end] = [Date.parse(times.start ?? event.start), Date.parse(times.end ?? event.end)];
  return occurrencesOf(event, { start, end: start + 1 }).some(
    (span) => span.start === start && span.end === end,
  );
}

/** The creator's edit, an invitee's answer, or both. */
export async function editEvent(
  tx: GuildTransaction,
  event: CalendarEvent,
  edit: EventUpdateInput,
): Promise<void> {
  const { addInviteeIds: add, removeInviteeIds: remove, accepted, ...input } = edit;
  const times = readTimes(tx, input);
  // A range gives a series as its occurrences, and an invitee may answer with any of them.
  if (event.creatorId !== tx.userId && isOccurrence(event, times)) times.start = times.end = undefined;
  const changes = changesTo(event, {
    ...input,
    ...times,
    timezone: input.timezone === null ? tx.zone : input.timezone,
    inviteeIds: editList('inviteeIds', event.inviteeIds, { set: input.inviteeIds, add, remove }),
  });
  if (changes.repeatIntervalDays === null) changes.repeatUntil ??= null;
  if (Object.keys(changes).length > 0) requireCreator(tx, event);
  if (changes.inviteeIds) await checkInvitees(tx, event.inviteeIds, changes.inviteeIds);
  reviseEvent(tx, event, changes);
  if (accepted !== undefined && event.inviteeIds.includes(tx.userId)) answer(tx, event, accepted);
}
