import { useService } from '../support/service';
import { newEvent, newLink } from './support';
import { findBusyTimes } from '../../src/domain/statements/calendar';
const service = useService();
test('measure', async () => {
  const out = [];
  const setups = [];
  for (const past of [0, 10000]) {
    const guild = await service.guild();
    const link = await newLink(guild, { slot_duration_minutes: 30, timezone: 'Europe/Berlin' });
    for (let i = 0; i < 50; i++) await newEvent(guild, { start: `2015-03-0${1 + (i % 7)} ${8 + (i % 10)}:00`, end: `2015-03-0${1 + (i % 7)} ${8 + (i % 10)}:20`, repeat_interval_days: 7, timezone: 'Europe/Berlin' });
    await service.sql(`insert into calendar_events (guild_id, id, creator_id, title, tentative, start, "end", last_end, timezone, invitee_ids, accepted_ids, declined_ids, sequence, updated_at) select $1, gen_random_uuid(), $2, 'Past ' || n, false, t, t + interval '1 hour', t + interval '1 hour', 'UTC', '{}', '{}', '{}', 0, t from generate_series(1, ${past}) n, lateral (select now() - interval '1 day' - n * interval '3 hours' as t) x`, [guild.id, guild.owner.id]);
    setups.push({ guild, link, ms: [] });
  }
  await service.sql('analyze');
  const time = async (url) => { const t = performance.now(); const r = await fetch(url); const b = await r.text(); return [performance.now() - t, b.length]; };
  for (let i = 0; i < 150; i++) for (const s of setups) s.ms.push((await time(`${service.url}/consumer/v1${s.link.page}?days=60`))[0]);
  out.push(setups.map((s) => s.ms.sort((a, b) => a - b)[75]));
  const { guild, link } = setups[1];
  out.push(await time(`${service.url}/consumer/v1${link.page}?days=366`), await time(`${service.url}/consumer/v1${link.page}?days=366`));
  const { url } = await guild.owner.ok.get(`${guild.path}/calendar-feed`);
  const c = process.cpuUsage(); out.push(await time(url), process.cpuUsage(c), await time(url));
  out.push((await findBusyTimes({ send: ({ text, values }) => service.services.db.send({ text: `explain analyze ${text}`, values }) }, [guild.owner.id], service.now, '2027-03-16', null)).map((r) => r['QUERY PLAN'].slice(0, 170)).join('\n'));
  process.stderr.write(out.map((o) => typeof o === 'string' ? o : JSON.stringify(o)).join('\n') + '\n');
}, 200000);
