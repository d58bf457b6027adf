import { Access } from '../../src/domain/kernel/access';
import { MINUTE } from '../../src/platform/clock';
import { newAddress, newLink } from '../calendar/support';
import { filesOf } from '../support/files';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import { addMembers, statementsOf } from './support';

const service = useService();

/** Runs a case small and large. It gets a guild and its size, and returns the statements that it counted. */
async function expectNoStatementEach(small, large, run) {
  const few = await run(await service.guild(), small);
  const many = await run(await service.guild(), large);
  expect(many - few).toBeLessThan((large - small) / 2);
}

test('a notice to @everyone is queued for all members at once', () =>
  expectNoStatementEach(2, 42, async (guild, size) => {
    await guild.owner.ok.put(guild.path, { private_messages_enabled: true });
    const ids = await addMembers(service, guild, size);
    const count = await statementsOf(service, () => guild.newTask({ assigned_role_ids: [guild.id] }));
    for (const id of [ids[0], ids.at(-1)]) expect(await service.mailTo(`${id}@example.com`)).toHaveLength(1);
    return count;
  }));

test.each([
  ['removing their host', (guild, host) => guild.owner.ok.delete(`${guild.path}/members/${host.id}`)],
  ['deleting their guild', (guild) => guild.owner.ok.delete(guild.path, { confirm_name: guild.name })],
])('%s calls bookings off together', (_, callOff) =>
  expectNoStatementEach(2, 22, async (guild, size) => {
    await service.travel(MINUTE);
    const [email, hostsAddress] = [newAddress(), newAddress()];
    const host = await guild.member({ email: hostsAddress });
    const link = await newLink(guild, {}, host);
    for (const start of (await link.starts('2027-03')).slice(0, size)) await link.book(start, { email });
    const count = await statementsOf(service, () => callOff(guild, host));
    for (const address of [email, hostsAddress]) {
      const mails = await service.mailTo(address);
      expect(mails.filter(({ subject }) => subject.startsWith('Cancelled'))).toHaveLength(size);
    }
    return count;
  }),
);

test('a cleanup reads its files and their parents together', () =>
  expectNoStatementEach(2, 22, async (guild, size) => {
    const files = await race(size, async () => filesOf(guild).onTask(await guild.newTask()));
    const items = files.map(({ id }) => ({ id, source: 'task_attachment' }));
    const count = await statementsOf(service, () =>
      guild.owner.ok.post(`${guild.path}/storage-usage/cleanup`, { items }),
    );
    const { tasks } = await guild.owner.ok.get(guild.tasks);
    expect(tasks.map(({ attachments }) => attachments)).toEqual(Array(size).fill([]));
    return count;
  }));

describe.each([
  ['roles', 'roleIds', 'role_ids', `insert into roles select $1, 'r' || n, 'Role', '0'`, 998],
  ['teams', 'teamIds', 'team_ids', `insert into teams select $1, 't' || n, 'Team'`, 999],
])('%s', (kind, field, column, insert, seeded) => {
  test('are taken from all their members in one statement', async () => {
    const [counts, path] = [[], (guild) => `${guild.path}/${kind}`];
    for (const size of [1, 3000]) {
      const guild = await service.guild();
      for (const id of ['gone', 'kept']) await guild.owner.ok.post(path(guild), { id, name: id });
      await addMembers(service, guild, size, { [field]: ['gone', 'kept'] });
      counts.push(await statementsOf(service, () => guild.owner.ok.delete(`${path(guild)}/gone`)));
      const left = `select count(*) from members where guild_id = $1 and ${column} = '{kept}'`;
      expect(await service.sql(left, [guild.id])).toEqual([{ count: size }]);
    }
    expect(counts[1] - counts[0]).toBeLessThan(5);
  });

  test('stop at a thousand', async () => {
    const guild = await service.guild();
    await service.sql(`${insert} from generate_series(1, $2) n`, [guild.id, seeded]);
    await guild.owner.ok.put(guild.path, { name: 'Read the directory again' });
    await guild.owner.ok.post(`${guild.path}/${kind}`, { name: 'The last' });
    const { body } = await guild.owner.post(`${guild.path}/${kind}`, { name: 'One more' });
    expect(body).toMatchObject({ code: 'QUOTA_EXCEEDED', message: expect.stringContaining(`1000 ${kind}`) });
  });
});

test('removing someone who made many projects does not work the rights out anew for each', async () => {
  const guild = await service.guild();
  const member = await guild.member({ preset: 'admin' });
  await race(20, () => guild.newProject({}, member));
  const rebuild = jest.spyOn(Access.prototype, 'over');
  await guild.owner.ok.delete(`${guild.path}/members/${member.id}`);
  const { length } = rebuild.mock.calls;
  rebuild.mockRestore();
  expect(length).toBeLessThan(5);
});
