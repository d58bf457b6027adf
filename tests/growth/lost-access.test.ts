import { newLink } from '../calendar/support';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService({ env: { WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' } });
const newReceiver = useReceivers();

test.each(['owner', 'operator'])('the %s can repeat the deletion of a guild under its key', async (who) => {
  const guild = await service.guild();
  const caller = guild[who] ?? service[who];
  const remove = (key) => caller.delete(guild.path, { confirm_name: guild.name }, { 'idempotency-key': key });

  const answers = [...(await race(2, () => remove(guild.id))), await remove(guild.id)];
  expect(answers.map(({ status }) => status)).toEqual([204, 204, 204]);
  expect((await remove('another key')).body.code).toBe(who === 'owner' ? 'NOT_A_MEMBER' : 'NOT_FOUND');

  await service.operator.ok.post('/guilds', { id: guild.id, name: guild.name, owner_id: guild.owner.id });
  expect((await remove(guild.id)).status).toBe(204);
  expect((await guild.owner.get(guild.path)).status).toBe(200);
});

test('a member who may no longer manage booking links can still delete their own', async () => {
  const guild = await service.guild();
  const member = await guild.member();
  const link = await newLink(guild, {}, member);
  await guild.close();

  expect((await member.put(link.path, { name: 'New' })).body.code).toBe('MISSING_PERMISSION');
  expect((await guild.owner.delete(link.path)).status).toBe(404);
  await member.ok.delete(link.path);
  expect((await service.anonymous.get(link.page)).status).toBe(404);
});

test('those who cannot see where a task went are told only that it left', async () => {
  const guild = await service.guild();
  const [member, receiver] = [await guild.member(), await newReceiver()];
  const hidden = await guild.newProject({ is_personal: true });
  const task = await guild.newTask();
  await guild.owner.ok.put(`${guild.path}/projects/default`, { logging_webhook_url: receiver.url });
  const fields = 'type projectId fields { field from to withheld }';
  const subscription = `subscription ($guildId: ID!, $after: String) { changes(guildId: $guildId, after: $after) { ${fields} } }`;
  const [membersStream, ownersStream] = [
    await member.watch(guild, {}, subscription),
    await guild.owner.watch(guild, {}, subscription),
  ];

  await guild.owner.ok.put(`${guild.tasks}/${task.id}`, { project_id: hidden.id });
  await service.settle();

  const [streamed] = await membersStream.received(1);
  const listed = (
    await member.ok.graphql(`{ guild(id: "${guild.id}") { changes { nodes { ${fields} } } } }`)
  ).guild.changes.nodes.at(-1);
  const posted = receiver.requests.find(({ body }) => body.type === 'task.updated').body.data;
  for (const change of [streamed, listed, posted]) {
    expect(change.projectId).toBe(guild.project.id);
    expect(change.fields).toMatchObject([
      { field: 'projectId', withheld: true },
      { field: 'columnId', withheld: true },
    ]);
    expect(JSON.stringify(change)).not.toContain(hidden.id);
  }
  expect((await ownersStream.received(1))[0].projectId).toBe(hidden.id);
});
