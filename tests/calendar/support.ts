import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import ICAL from 'ical.js';
import { MINUTE } from '../../src/platform/clock';

// A test's clock starts on Friday 2027-01-15 at noon UTC.

/** A new minute for the limit per client, and an empty outbox, which is read in full whenever mail is looked for. */
export async function startAfresh(service) {
  await service.travel(MINUTE);
  await rm(path.join(service.storage.env.DATA_DIR, 'outbox'), { recursive: true, force: true });
}

export const statusesOf = (answers) => answers.map(({ status }) => status).sort();

export const newAddress = () => `${randomUUID()}@example.com`;

/** A time on Monday 2027-03-01 in UTC, as the API spells it. */
export const monday = (time) => `2027-03-01T${time}:00.000Z`;

export const newEvent = (guild, fields = {}, by = guild.owner) =>
  by.ok.post(`${guild.path}/events`, {
    title: 'Event',
    start: monday('10:00'),
    end: monday('11:00'),
    ...fields,
  });

export const agenda = async (guild, start, end, by = guild.owner) =>
  (await by.ok.get(`/calendar/events/${guild.id}/${encodeURIComponent(start)}/${encodeURIComponent(end)}`))
    .events;

export async function bookableMember(guild, account) {
  const member = await guild.member(account);
  await member.ok.put(`${guild.path}/members/${member.id}`, { bookable: true });
  return member;
}

/** A link for hour-long slots, with what its guests and its owner can do. */
export async function newLink(guild, fields = {}, owner = guild.owner) {
  const anonymous = owner.server.anonymous;
  const links = `/calendar/booking-links/${guild.id}`;
  const link = await owner.ok.post(links, { name: 'Call', slot_duration_minutes: 60, ...fields });
  const page = `/calendar/booking/${link.calendarKey}`;
  const request = (start, guest = {}, client = anonymous) =>
    client.post(`${page}/request`, { name: 'Guest', email: newAddress(), start, ...guest });

  return {
    ...link,
    path: `${links}/${link.id}`,
    page,
    request,

    /** The starts of the slots offered on the days that begin with `prefix`. */
    async starts(prefix = '2027-03-01', query = {}) {
      const { availability } = await anonymous.ok.get(
        `${page}?${new URLSearchParams({ days: 366, ...query })}`,
      );
      return availability.map(({ start }) => start).filter((start) => start.startsWith(prefix));
    },

    async book(start, guest) {
      const { status, body } = await request(start, guest);
      if (status !== 200) throw new Error(`${start} could not be booked: ${JSON.stringify(body)}`);
      const asGuest = (action) => `/calendar/booking/request/${body.id}${action}?token=${body.token}`;
      return {
        ...body,
        eventPath: `${guild.path}/events/${body.event_id}`,
        read: () => anonymous.ok.get(asGuest('')),
        cancel: () => anonymous.post(asGuest('/cancel')),
        reschedule: (to, more) => anonymous.post(asGuest('/reschedule'), { start: to, ...more }),
        confirm: (by = owner, seen) => by.post(`${links}/requests/${body.id}/confirm`, seen),
        decline: (by = owner) => by.post(`${links}/requests/${body.id}/decline`),
      };
    },
  };
}

/** Reads iCalendar text back with an independent parser, which knows zones only from the text's own VTIMEZONEs. */
export function parseCalendar(text) {
  const calendar = new ICAL.Component(ICAL.parse(text));
  return { calendar, events: calendar.getAllSubcomponents('vevent').map((event) => new ICAL.Event(event)) };
}

export const instantOf = (time) => new Date(time.toUnixTime() * 1000).toISOString();

/** What a mail tells its recipient's calendar. */
export function invitationIn(mail) {
  const part = mail.attachments.find(({ contentType }) => /ics|calendar/.test(contentType));
  if (!part) return undefined;
  const { calendar, events } = parseCalendar(part.content.toString());
  const [{ uid, sequence, summary, location, startDate, endDate, component, attendees }] = events;
  return {
    method: calendar.getFirstPropertyValue('method'),
    status: component.getFirstPropertyValue('status'),
    attendees: attendees.map((attendee) => attendee.getFirstValue().replace(/^mailto:/i, '')),
    start: instantOf(startDate),
    end: instantOf(endDate),
    ...{ uid, sequence, summary, location },
  };
}
