import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { Client } from '../../support/client';
import { race } from '../../support/waiting';

const DAY_MS = 24 * 3_600_000;
const SLOT_MS = 30 * 60_000;
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const BOOK = `mutation ($calendarKey: String!, $input: BookingCreateInput!) {
  bookingCreate(calendarKey: $calendarKey, input: $input) { booking { id } } }`;

/** Two guests race for each slot, and the host confirms whoever got it. */
export async function bookingWork(site) {
  const { sender, guild } = site;
  const links = `/calendar/booking-links/${guild.id}`;
  const { calendarKey } = await guild.owner.ok.post(links, {
    name: 'Call',
    slot_duration_minutes: 30,
    timezone: 'UTC',
    availability: WEEKDAYS.map((weekday) => ({ weekday, start: '00:00', end: '23:59' })),
  });
  const firstSlot = (Math.floor(Date.now() / DAY_MS) + 3) * DAY_MS;
  const booked = [];

  async function request(start) {
    const input = { name: 'Guest', email: `${randomUUID()}@example.com`, start, retryKey: randomUUID() };
    for (;;) {
      const { data, errors } = await sender.send(new Client(), (guest) =>
        guest.graphql(BOOK, { calendarKey, input }),
      );
      const code = errors?.[0].extensions.code;
      if (!code || code === 'SLOT_UNAVAILABLE') return data?.bookingCreate?.booking.id;
      assert.equal(code, 'RATE_LIMITED', JSON.stringify(errors));
      await pause(1000);
    }
  }

  async function round(number) {
    const start = new Date(firstSlot + number * SLOT_MS).toISOString();
    const winners = (await race(2, () => request(start))).filter(Boolean);
    assert.equal(winners.length, 1, `${start} went to ${winners.length} guests`);
    // Sent twice without its key, this would be refused.
    await site.write('POST', `${links}/requests/${winners[0]}/confirm`);
    booked.push(winners[0]);
    // All guests come from one address, which may ask 120 times a minute.
    await pause(1500);
  }

  return {
    workers: [{ round, isSlow: true }],
    async verify() {
      const stored = await site.list(`${links}/requests`, 'requests');
      assert.deepEqual(
        stored.map(({ id, status }) => [id, status]).sort(),
        booked.map((id) => [id, 'confirmed']).sort(),
      );
      return { bookings: booked.length };
    },
  };
}
