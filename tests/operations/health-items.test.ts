import { DAY, HOUR, later, MINUTE } from '../../src/platform/clock';
import { filesOf } from '../support/files';
import { useService } from '../support/service';
import { CHANGES } from '../support/stream';
import { race } from '../support/waiting';
import { healthOf } from './read-health';

const service = useService();

let guild, owner, files, path, itemOf, act, history, stepsOf;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
  files = filesOf(guild);
  ({ path, itemOf, act, history, stepsOf } = healthOf(guild));
});

const removeDomain = ({ id }) => owner.ok.delete(`${files.domains}/${id}`);

describe('an item', () => {
  const CODE = 'DOMAIN_UNVERIFIED';
  let domain, item;
  beforeEach(async () => {
    domain = await files.newDomain();
    item = await itemOf(CODE);
  });

  test('says what is wrong and what to do, under its category, and is counted', async () => {
    const { categories, counts, ignored } = await owner.ok.get(path);
    expect(categories.map(({ category }) => category)).toEqual(['security', 'integrations', 'pages']);
    expect([counts, ignored]).toEqual([{ warning: 3, critical: 0 }, []]);
    expect(item).toEqual({
      id: expect.any(String),
      ...{ code: CODE, category: 'pages', severity: 'warning', state: 'active', affected_count: 1 },
      title: 'Page domains are not verified',
      recommended_fix: expect.stringContaining('TXT'),
      first_seen_at: service.now,
    });
  });

  test('stays ignored until it resolves, and returns as active', async () => {
    const answers = await race(3, () => act('acknowledge', item));
    expect(answers.map(({ status }) => status)).toEqual([204, 204, 204]);
    const second = await files.newDomain();
    await service.travel(DAY);
    expect(await owner.ok.get(path)).toMatchObject({
      counts: { warning: 2 },
      ignored: [{ ...item, state: 'ignored', affected_count: 2 }],
    });

    await Promise.all([domain, second].map(removeDomain));
    expect(await act('reactivate', item)).toBeRefused('INVALID_TRANSITION');
    expect(await itemOf(CODE)).toBeUndefined();
    await files.newDomain();
    expect(await itemOf(CODE)).toEqual({ ...item, first_seen_at: service.now });
    expect(await stepsOf(CODE)).toEqual(['opened', 'acknowledged', 'resolved', 'opened']);
  });

  test('is snoozed for a day, some hours or until a time, and then counts again', async () => {
    const until = later(service.now, 3 * DAY);
    for (const [terms, end] of [
      [{}, later(service.now, DAY)],
      [{ until }, until],
      [{ hours: 1.5 }, later(service.now, 90 * MINUTE)],
    ]) {
      await act('snooze', item, terms);
      expect(await itemOf(CODE)).toEqual({ ...item, state: 'snoozed', snoozed_until: end });
    }
    await service.travel(90 * MINUTE - 1);
    expect((await itemOf(CODE)).state).toBe('snoozed');
    service.clock.time += 1;
    expect(await itemOf(CODE)).toEqual(item);
    expect((await history())[0]).toEqual({
      item_id: item.id,
      code: CODE,
      type: 'reactivated',
      date: service.now,
    });
  });

  test.each(['acknowledge', 'snooze'])(
    'is reactivated after %s, in the name of who did it',
    async (action) => {
      await act(action, item);
      await race(2, () => act('reactivate', item));
      expect(await itemOf(CODE)).toEqual(item);
      expect(await stepsOf(CODE)).toHaveLength(3);
      expect((await history())[0]).toMatchObject({ type: 'reactivated', actor_id: owner.id });
    },
  );

  test("is left as it is by a bad snooze, and another guild's is unknown", async () => {
    for (const [terms, field] of [
      [{ hours: 0 }, 'hours'],
      [{ hours: 1e9 }, 'hours'],
      [{ until: service.now }, 'until'],
      [{ until: 'later' }, 'until'],
      [{ until: later(service.now, HOUR), hours: 1 }, 'hours'],
    ])
      expect(await act('snooze', item, terms)).toBeRefused('VALIDATION_FAILED', field);
    const other = await service.guild();
    const crossed = await other.owner.post(`${other.path}/workspace-health/acknowledge`, {
      item_id: item.id,
    });
    expect(crossed).toBeRefused('UNKNOWN_REFERENCE', 'item_id');
    expect(await itemOf(CODE)).toEqual(item);
  });

  test('is acted on with MANAGE_SETTINGS alone, which does not show the others', async () => {
    const member = await guild.member({ permissions: ['MANAGE_SETTINGS'] });
    const { id } = await itemOf('SCANNER_NOT_CONFIGURED');
    expect((await member.post(`${path}/acknowledge`, { item_id: id })).status).toBe(204);
    expect(await itemOf('SCANNER_NOT_CONFIGURED')).toMatchObject({ state: 'ignored' });
    expect(await member.get(path)).toBeRefused('MISSING_PERMISSION');
  });

  test('is streamed, with nobody reading, to those who may see health', async () => {
    const query = CHANGES.replace('task { id text }', 'healthItem { code state }');
    const [manager, member] = [await guild.member({ preset: 'manager' }), await guild.member()];
    const [seeing, blind] = await Promise.all(
      [manager, member].map((client) => client.watch(guild, {}, query)),
    );
    const snooze =
      'mutation ($guild: ID!, $id: ID!) { healthItemSnooze(guildId: $guild, id: $id) { state } }';
    expect(await owner.ok.graphql(snooze, { guild: guild.id, id: item.id })).toEqual({
      healthItemSnooze: { state: 'SNOOZED' },
    });
    await service.travel(DAY);
    await removeDomain(domain);

    await seeing.received(3);
    expect(seeing.types).toEqual(['health_item.snoozed', 'health_item.reactivated', 'health_item.resolved']);
    expect(seeing.changes[2]).toMatchObject({
      entityId: item.id,
      actorId: null,
      healthItem: { code: CODE, state: 'RESOLVED' },
    });
    await guild.newTask();
    await blind.received(1);
    expect(blind.types).toEqual(['task.created']);
  });
});

test('racing first reads open each item once, and its history is paged and kept for 90 days', async () => {
  const reads = await race(5, () => owner.ok.get(path));
  expect(reads).toEqual(Array(5).fill(reads[0]));
  const first = await owner.ok.get(`${path}/history?limit=1`);
  const second = await owner.ok.get(`${path}/history?limit=1&after_cursor=${first.next_cursor}`);
  expect([first, second].map(({ events }) => events[0].code)).toEqual([
    'MAIL_NOT_CONFIGURED',
    'SCANNER_NOT_CONFIGURED',
  ]);
  expect(second).not.toHaveProperty('next_cursor');

  await service.travel(90 * DAY + 1);
  expect(await history()).toEqual([]);
  expect(await owner.ok.get(path)).toEqual(reads[0]);
});
