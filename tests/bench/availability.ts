import assert from 'node:assert/strict';
import { DAY, HOUR } from '../../src/platform/clock';
import { busyEvent, FeedServer, ics } from '../calendar/feed-server';
import { newGuild } from '../support/guild';
import { ask } from './boards';
import { alternate, load, report } from './measure';
import { install } from './servers';

/** A host with 50 weekly series that began years ago, and a link. Returns the request for 60 days of availability. */
async function hostWith({ operator, sql }, pastEvents, feed?) {
  const { id, path, owner } = await newGuild(operator);
  for (let n = 0; n < 50; n++) {
    const start = Date.UTC(2020, 0, 6 + (n % 5), 7, 30 * Math.floor(n / 5));
    const [from, to] = [start, start + 15 * 60_000].map((ms) => new Date(ms).toISOString());
    await owner.ok.post(`${path}/events`, {
      title: 'Series',
      start: from,
      end: to,
      repeat_interval_days: 7,
      timezone: 'Europe/Berlin',
    });
  }
  await sql(
    `insert into calendar_events (guild_id, id, creator_id, title, tentative, start, "end", last_end, timezone,
       invitee_ids, accepted_ids, declined_ids, sequence, updated_at)
     select $1, gen_random_uuid(), $2, 'Past', false, t, t + interval '1 hour', t + interval '1 hour', 'UTC', '{}', '{}', '{}', 0, t
     from generate_series(1, $3) n, lateral (select now() - interval '1 day' - n * interval '3 hours' as t) x`,
    [id, owner.id, pastEvents],
  );
  if (feed) await owner.ok.post(`${path}/outside-calendars`, { url: feed.url });
  const { calendarKey } = await owner.ok.post(`/calendar/booking-links/${id}`, {
    name: 'Call',
    slot_duration_minutes: 30,
  });
  return { path: `/consumer/v1/calendar/booking/${calendarKey}?days=60` };
}

/** 4,900 single events, one every three hours from a year ago on, and 100 weekly series that began years ago. */
function outsideCalendar() {
  const yearAgo = Math.floor(Date.now() / DAY - 365) * DAY;
  const quarterFrom = (start, ...lines) => busyEvent(start, start + HOUR / 4, 'SUMMARY:Meeting', ...lines);
  return ics(
    Array.from({ length: 4900 }, (_, n) => quarterFrom(yearAgo + n * 3 * HOUR)),
    Array.from({ length: 100 }, (_, n) =>
      quarterFrom(Date.UTC(2020, 0, 6 + (n % 5), 0, 15 * Math.floor(n / 5)), 'RRULE:FREQ=WEEKLY'),
    ),
  );
}

export async function availability() {
  const feeds = await new FeedServer().start();
  const site = await install({ env: { WEBHOOK_ALLOWED_HOSTS: feeds.host } });
  const [fresh, veteran] = [await hostWith(site, 0), await hostWith(site, 10_000)];
  const connected = await hostWith(site, 10_000, feeds.publish(outsideCalendar())).finally(() =>
    feeds.stop(),
  );
  await site.sql('vacuum analyze');
  const slots = async (request) => (await ask(site.product, request)).availability.slice(-100);
  assert.equal((await slots(veteran)).length, 100);
  assert.deepEqual(await slots(veteran), await slots(fresh));
  assert.equal((await slots(connected)).length, 100);
  assert.notDeepEqual(await slots(connected), await slots(veteran));

  const timeOf = (request) => async () => (await load(site.product, () => request, { connections: 1 })).p50;
  const times = await alternate({
    veteran: timeOf(veteran),
    connected: timeOf(connected),
    fresh: timeOf(fresh),
  });
  const target = { against: times.fresh, name: 'the series alone', atMost: 2 };
  report('60 days of availability, 10,000 past events and 50 series', ' ms', times.veteran, target);
  report('The same, and an outside calendar of 5,000 events', ' ms', times.connected, target);
}
