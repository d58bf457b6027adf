import { readFileSync } from 'node:fs';
import { DAY } from '../../src/platform/clock';
import { newAddress, PASSWORD, signIn, tokenIn, useLink } from '../people/browser';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { race } from '../support/waiting';

// Rows that were legal before access was made to end, and what becomes of them.

const service = useService({ env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' } });
const newReceiver = useReceivers();

let guild;
beforeEach(async () => (guild = await service.guild()));

/** Takes the tables back to before the migration, runs `meanwhile`, and migrates them again. */
async function upgrade(meanwhile = () => {}) {
  await service.settle();
  await service.services.db.transaction(async (sql) => {
    await sql.send(
      'alter table webhooks drop column setter_id; alter table sign_in_links drop column is_recovery',
    );
    await meanwhile(sql);
    await sql.send(readFileSync('migrations/20261225195500-ended-access.sql', 'utf8'));
  });
}

const remove = (user) => guild.owner.ok.delete(`${guild.path}/members/${user.id}`);

async function hookedProject(by, fields = {}) {
  const receiver = await newReceiver();
  const { id } = await guild.newProject({ logging_webhook_url: receiver.url, ...fields }, by);
  return async function isHeard(writer = guild.owner) {
    const task = await guild.newTask({ project_id: id }, writer);
    await service.settle();
    return receiver.requests.some(({ body }) => body.data.entityId === task.id);
  };
}

test("a webhook's setter is found in the log, also one who had been removed", async () => {
  const [gone, present] = [await guild.member({ preset: 'admin' }), await guild.member({ preset: 'admin' })];
  const [ofGone, ofPresent] = [await hookedProject(gone), await hookedProject(present)];
  await present.ok.put(guild.path, { logging_webhook_url: (await newReceiver()).url });
  await upgrade((sql) => sql.send({ text: 'delete from members where id = $1', values: [gone.id] }));
  await guild.member();

  expect([await ofGone(), await ofPresent()]).toEqual([false, true]);
  const ofGuild = 'select setter_id from webhooks where guild_id = $1 and project_id is null';
  expect(await service.sql(ofGuild, [guild.id])).toEqual([{ setter_id: present.id }]);
});

test('a webhook whose setter the log has forgotten goes on', async () => {
  const member = await guild.member({ preset: 'admin' });
  const [shared, personal] = [
    await hookedProject(member),
    await hookedProject(member, { is_personal: true }),
  ];
  await service.travel(91 * DAY);
  await upgrade();
  expect([await shared(), await personal(member)]).toEqual([true, true]);
  await remove(member);
  expect(await shared()).toBe(true);
});

test("a key that outlived its member's removal ends, and other keys and links stay", async () => {
  const [gone, present] = [await guild.member(), await guild.member()];
  const bound = async (user) =>
    user.with(await user.ok.post('/apikeys', { name: 'Bound', guild_id: guild.id }));
  const keys = [await bound(gone), await bound(present), gone];
  const { url } = await service.operator.ok.post(`/users/${present.id}/sign-in-link`);
  await upgrade((sql) => sql.send({ text: 'delete from members where id = $1', values: [gone.id] }));
  expect((await useLink(service, url)).status).toBe(200);
  expect(await Promise.all(keys.map(async (key) => (await key.get('/me')).status))).toEqual([401, 200, 200]);
});

test('an open invitation admits newcomers, and not a member who was removed after it was made', async () => {
  const { url } = await guild.owner.ok.post(`${guild.path}/invitations`, { max_uses: 5 });
  const [removed, newcomer] = [await guild.member(), await service.user()];
  await remove(removed);
  await upgrade();
  const accept = async (user) => (await user.post(`/invitations/${tokenIn(url)}/accept`)).status;
  expect([await accept(removed), await accept(newcomer)]).toEqual([404, 200]);
});

test('two accounts with spellings of one address both stay, each under its own', async () => {
  const spellings = ['ida@bücher.test', 'ida@xn--bcher-kva.test'];
  const users = await race(2, () => service.user({ email: newAddress(), password: PASSWORD }));
  await upgrade(async (sql) => {
    for (const [index, { id }] of users.entries())
      await sql.send({ text: 'update users set email = $1 where id = $2', values: [spellings[index], id] });
  });

  for (const [index, email] of spellings.entries()) {
    const user = users[index];
    expect((await signIn(service, email)).body.user_id).toBe(user.id);
    await service.anonymous.ok.post('/sign-in-links', { email });
    const { text } = (await service.mailTo(spellings[0])).at(-1);
    expect((await useLink(service, text)).body.user_id).toBe(user.id);
    expect((await user.ok.put('/me', { name: 'Ida', email })).email).toBe(email);
    expect((await service.operator.ok.put(`/users/${user.id}`, { name: 'Ida B', email })).email).toBe(email);
  }
});
