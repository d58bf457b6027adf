import type { CalendarEvent, EventException, EventTimes } from '../../../../entities/calendar-event';
import type { EventUpdateInput, OccurrenceArgs } from '../../../../schema/calendar';
import { invalid } from '../../../platform/errors';
import { changesTo, type Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { editList, without } from '../../kernel/id-lists';
import { readDateOrInstant } from '../../text/parse-times';
import { checkInvitees, insertEvent, isMove, requireCreator, revised, reviseEvent } from './events';
import { keepingAnswers, withException } from './exceptions';
import { exceptionOn } from './occurrences';
import { readEventTimes } from './read-times';
import { tidyRule } from './repeat-rule';
import { movedSeries, splitAt } from './reshape-series';
import { dateOfDay } from './rule-days';
import { CENTURY, requireRoomFor } from './schedule';
import { Series, spanOf } from './series';
import { type Target, targetOf } from './target';

/** What a request changes of the event that its caller has before them. What is sent back as it was is no change. */
function readEdit(tx: GuildTransaction, { shown }: Target, input: EventUpdateInput) {
  const {
    title,
    location,
    description,
    repeatIntervalDays,
    addInviteeIds: add,
    removeInviteeIds: remove,
  } = input;
  const request = input.timezone ?? tx.zone;
  const zone = input.timezone === undefined ? shown.timezone : request;
  const times = readEventTimes(input, { request, event: zone }, shown);
  return {
    zone,
    times,
    isRetimed: Object.keys(changesTo(shown, times)).length > 0,
    texts: changesTo(shown, { title, location, description }),
    /** What only a whole series has. */
    shared: changesTo(shown, {
      timezone: zone,
      repeatIntervalDays,
      rrule: input.rrule && tidyRule(input.rrule),
      repeatUntil: readDateOrInstant('repeatUntil', input.repeatUntil, request),
      inviteeIds: editList('inviteeIds', shown.inviteeIds, { set: input.inviteeIds, add, remove }),
    }),
  };
}

type Edit = ReturnType<typeof readEdit>;

function saveException(tx: GuildTransaction, event: CalendarEvent, exception: EventException): void {
  const exceptions = withException(event.exceptions, exception);
  requireRoomFor(exceptions);
  reviseEvent(tx, event, { exceptions });
}

/** An occurrence keeps only what differs from its series, so one that is put back is no exception any more. */
function exceptionFor(event: CalendarEvent, day: number, texts: EventException['texts'], times?: EventTimes) {
  const [usual, wanted] = [new Series(event).on(day), times && spanOf(times)];
  const isUsual = wanted?.start === usual.start && wanted.end === usual.end && times?.allDay === event.allDay;
  return { date: dateOfDay(day), texts: changesTo(event, { ...texts }), times: isUsual ? undefined : times };
}

function editOccurrence(tx: GuildTransaction, event: CalendarEvent, day: number, edit: Edit): void {
  const [field] = Object.keys(edit.shared);
  if (field)
    throw invalid(field, 'cannot differ for one occurrence. Change it for the following ones, or for all');
  const old = exceptionOn(event, day);
  saveException(tx, event, {
    ...exceptionFor(event, day, { ...old?.texts, ...edit.texts }, edit.times),
    answers: edit.isRetimed ? undefined : old?.answers,
  });
}

/** One way to repeat takes the other's place, and a series' end goes with its repeats. */
function repeatsAfter(event: CalendarEvent, { shared }: Edit): Patch<CalendarEvent> {
  const { rrule = shared.repeatIntervalDays ? null : event.rrule } = shared;
  const { repeatIntervalDays = shared.rrule ? null : event.repeatIntervalDays } = shared;
  const stops = !rrule && !repeatIntervalDays;
  return {
    ...(!rrule && { rrule }),
    repeatIntervalDays,
    ...(stops && { repeatUntil: shared.repeatUntil ?? null }),
  };
}

function seriesPatch(event: CalendarEvent, { shown, occurrence }: Target, edit: Edit): Patch<CalendarEvent> {
  const asked = { ...edit.texts, ...edit.shared, ...repeatsAfter(event, edit) };
  // A series that stops repeating is left as the occurrence that was edited.
  if (!occurrence || (asked.rrule === null && !asked.repeatIntervalDays)) return { ...edit.times, ...asked };

  const isMoved = edit.isRetimed || edit.shared.timezone;
  const moved = isMoved ? movedSeries(event, shown, edit.times, edit.zone) : undefined;
  const patch = { ...moved?.patch, ...asked };
  const { day, exception } = occurrence;
  if (!exception.times && !exception.texts) return patch;
  // The occurrence that was edited ends up as the request has it, whatever it had of its own.
  const texts = { ...exception.texts, ...edit.texts };
  const next = revised(event, { ...patch, exceptions: [] });
  const own = exceptionFor(next, day + (moved?.days ?? 0), texts, exception.times && edit.times);
  const others = event.exceptions.filter((other) => other !== exception);
  return { ...patch, exceptions: withException(others, { ...own, answers: exception.answers }) };
}

/** Ends the series before the occurrence, and returns the new one that goes on from there. */
function editFollowing(tx: GuildTransaction, event: CalendarEvent, day: number, target: Target, edit: Edit) {
  const { before, rest } = splitAt(event, day);
  const next = revised(rest, seriesPatch(rest, target, edit));
  reviseEvent(tx, event, before);
  // Those who were invited to the series are not invited anew.
  const fields = [{ field: 'inviteeIds', from: event.inviteeIds, to: next.inviteeIds }];
  return insertEvent(tx, { ...next, id: undefined, sequence: 0 }, { fields });
}

function answer(
  tx: GuildTransaction,
  event: CalendarEvent,
  { scope, occurrence }: Target,
  accepted: boolean,
) {
  const { userId } = tx;
  const others = keepingAnswers(event, (id) => id !== userId);
  if (scope === 'THIS' && occurrence) {
    const old = exceptionOn(event, occurrence.day) ?? { date: occurrence.exception.date };
    const answers = [...(old.answers ?? []).filter((each) => each.userId !== userId), { userId, accepted }];
    return saveException(tx, event, { ...old, answers });
  }
  const listed = (ids: string[], is: boolean) =>
    editList('accepted', ids, is ? { add: [userId] } : { remove: [userId] });
  tx.update('event.updated', event, {
    acceptedIds: listed(event.acceptedIds, accepted),
    declinedIds: listed(event.declinedIds, !accepted),
    exceptions: others.exceptions,
  });
}

/**
 * The creator's edit, an invitee's answer, or both. `move` is what has been put at another time, with those who
 * stay invited. `uninvited` is the event as it was, with those who do not.
 */
export async function editEvent(
  tx: GuildTransaction,
  stored: CalendarEvent,
  args: OccurrenceArgs,
  input: EventUpdateInput,
): Promise<{ event: CalendarEvent; move?: Target; uninvited: Target }> {
  const target = targetOf(tx, stored, args, input);
  const { scope, shown, occurrence } = target;
  const edit = readEdit(tx, target, input);
  const isMoved = edit.isRetimed || isMove(stored, edit.shared);
  let event = stored;
  if (edit.isRetimed || Object.keys({ ...edit.texts, ...edit.shared }).length > 0) {
    requireCreator(tx, stored);
    if (edit.shared.inviteeIds) await checkInvitees(tx, stored.inviteeIds, edit.shared.inviteeIds);
    if (!occurrence || scope === 'ALL') reviseEvent(tx, stored, seriesPatch(stored, target, edit));
    else if (scope === 'THIS') editOccurrence(tx, stored, occurrence.day, edit);
    else event = editFollowing(tx, stored, occurrence.day, target, edit);
  }
  if (input.accepted !== undefined && event.inviteeIds.includes(tx.userId)) {
    if (scope === 'FOLLOWING' && event === stored)
      throw invalid('scope', 'of an answer must be one occurrence or the whole series');
    answer(tx, event, target, input.accepted);
  }
  const inviteeIds = shown.inviteeIds.filter((id) => event.inviteeIds.includes(id));
  const move = { scope, shown: { ...event, ...edit.times, inviteeIds } };
  const uninvited = { scope, shown: { ...shown, inviteeIds: without(shown.inviteeIds, inviteeIds) } };
  return { event, move: isMoved ? move : undefined, uninvited };
}

/** Cancels one occurrence, or those from one on. Returns false instead if that would leave nothing of the event. */
export function cancelPart(
  tx: GuildTransaction,
  event: CalendarEvent,
  { scope, occurrence }: Target,
): boolean {
  if (!occurrence || scope === 'ALL') return false;
  const series = new Series(event);
  const last = scope === 'THIS' ? series.lastDay : occurrence.day - 1;
  const leavesOne = () => {
    for (const day of series.days(series.firstDay, last))
      if (day !== occurrence.day && !exceptionOn(event, day)?.cancelled) return true;
    return false;
  };
  if (last - series.firstDay < CENTURY && !leavesOne()) return false;
  if (scope === 'THIS') saveException(tx, event, { date: occurrence.exception.date, cancelled: true });
  else reviseEvent(tx, event, splitAt(event, occurrence.day).before);
  return true;
}
