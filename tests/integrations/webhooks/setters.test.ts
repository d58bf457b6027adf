import { HOUR } from '../../../src/platform/clock';
import { healthOf } from '../../operations/read-health';
import { newAddress } from '../../people/browser';
import { permissionCalls } from '../../people/permission-calls';
import { answering, guild, heard, hook, log, newReceiver, pathOf, service, titlesAt } from './hooks';

const { add, change, grant, preset, memberPath } = permissionCalls(() => guild);

let owner, ownersAddress, project, setter;
beforeEach(async () => {
  ({ owner } = guild);
  ownersAddress = newAddress();
  await service.operator.ok.put(`/users/${owner.id}`, { email: ownersAddress });
  project = await guild.newProject({ name: 'Launch' });
  setter = await guild.member();
});

const addTask = (text) => guild.newTask({ text, project_id: project.id });
const stoppedCount = async () => (await healthOf(guild).itemOf('WEBHOOK_ACCESS_ENDED'))?.affected_count ?? 0;
const remove = () => owner.ok.delete(memberPath(setter));
const promote = () => preset({ user_id: setter.id, preset: 'admin' });
const revoke = (permission, target = { user_id: setter.id }) =>
  change('revoke', { ...target, permission }, owner);
const directly = (takeAway) => () => promote().then(() => takeAway);

const through = (kind, takeAway) => async () => {
  const group = await add(`${kind}s`);
  await preset({ [`${kind}_id`]: group.id, preset: 'admin' });
  await owner.ok.put(memberPath(setter), { [`${kind}_ids`]: [group.id] });
  return () => takeAway(group);
};

// Each gives the setter their rights, and returns what takes them away.
const LOSSES = {
  'is removed': directly(remove),
  leaves: directly(() => setter.ok.delete(memberPath(setter))),
  'is disabled': directly(() => service.operator.ok.put(`/users/${setter.id}`, { disabled: true })),
  'becomes a plain member': directly(() => preset({ user_id: setter.id, preset: 'member' })),
  'may no longer read the grants that it tells of': directly(() => revoke('MANAGE_PERMISSIONS')),
  'may no longer see documents': directly(async () => {
    await revoke('VIEW_DOCUMENTS', { role_id: guild.id });
    await revoke('VIEW_DOCUMENTS');
  }),
  'is taken out of their role': through('role', () => owner.ok.put(memberPath(setter), { role_ids: [] })),
  'is taken out of their team': through('team', () => owner.ok.put(memberPath(setter), { team_ids: [] })),
  'has their role deleted': through('role', ({ id }) => owner.ok.delete(`${guild.path}/roles/${id}`)),
  'has their team deleted': through('team', ({ id }) => owner.ok.delete(`${guild.path}/teams/${id}`)),
};

test.each(Object.entries(LOSSES))(
  'webhooks stop, and the owner is told, when their setter %s',
  async (_, prepare) => {
    const takeAway = await prepare();
    const receivers = [await hook({ project, by: setter }), await hook({ by: setter })];
    await addTask('Before');
    await service.settle();
    await takeAway();
    await addTask('After');

    for (const receiver of receivers) {
      expect(await titlesAt(receiver)).toContain('Before');
      expect(await titlesAt(receiver)).not.toContain('After');
    }
    expect(await stoppedCount()).toBe(2);
    expect((await log()).filter(({ outcome }) => /stopped/i.test(outcome))).toHaveLength(2);
    const mails = await service.mailTo(ownersAddress);
    expect(mails.map(({ subject }) => subject)).toEqual(Array(2).fill('A Guildhall webhook has stopped'));
    expect(mails.map(({ text }) => text).join()).toContain('the project "Launch"');
  },
);

test("a project's stops when its setter may no longer manage it, though they still see it", async () => {
  const target = { user_id: setter.id, project_id: project.id };
  await grant({ ...target, permission: 'MANAGE_PROJECTS' });
  const receiver = await hook({ project, by: setter });
  await revoke('MANAGE_PROJECTS', target);
  await addTask('After');
  expect(await heard(receiver)).toEqual([]);
});

test("a project that is made personal stops a manager's webhook, and keeps its creator's", async () => {
  await promote();
  const other = await guild.newProject();
  const [ofManager, ofCreator] = [await hook({ project, by: setter }), await hook({ project: other })];
  for (const each of [project, other]) {
    await owner.ok.put(pathOf(each), { is_personal: true });
    await guild.newTask({ text: 'Secret', project_id: each.id });
  }
  expect(await heard(ofManager)).toEqual([]);
  expect(await titlesAt(ofCreator)).toContain('Secret');
  expect(await stoppedCount()).toBe(1);
  expect(await service.mailTo(ownersAddress)).toHaveLength(1);
});

test("of a project that is made personal, the guild's hears nothing that waited for a retry", async () => {
  const receiver = await hook();
  receiver.answer = answering(500);
  await addTask('Waiting');
  await guild.newTask({ text: 'Shared' });
  await service.settle();
  await owner.ok.put(pathOf(project), { is_personal: true });
  await service.settle();
  receiver.answer = answering(204);
  receiver.requests.length = 0;
  await service.travel(HOUR);
  expect(await titlesAt(receiver)).toEqual(['Shared']);
});

test('what waited for a retry is dropped, and only setting the URL anew starts it again', async () => {
  await promote();
  const receiver = await hook({ project, by: setter });
  receiver.answer = answering(500);
  await addTask('Waiting');
  await service.settle();
  receiver.answer = answering(204);
  receiver.requests.length = 0;
  await remove();
  await service.travel(HOUR);

  await service.operator.ok.put(memberPath(setter), {});
  await promote();
  await owner.ok.put(pathOf(project), await owner.ok.get(pathOf(project)));
  await addTask('Stopped');
  expect(await heard(receiver)).toEqual([]);
  expect(await service.mailTo(ownersAddress)).toHaveLength(1);

  for (const logging_webhook_url of [null, receiver.url])
    await owner.ok.put(pathOf(project), { logging_webhook_url });
  await addTask('Again');
  expect(await titlesAt(receiver)).toEqual(['Launch', 'Again']);
  expect(await stoppedCount()).toBe(0);
});

test('one that is set just before the removal never starts', async () => {
  await promote();
  const receiver = await newReceiver();
  await setter.ok.put(pathOf(project), { logging_webhook_url: receiver.url });
  await remove();
  await addTask('After');
  expect(await titlesAt(receiver)).not.toContain('After');
  expect(await stoppedCount()).toBe(1);
});

test('one goes on when its setter loses something else, or someone else is removed', async () => {
  await promote();
  const [ofSetter, ofOwner] = [await hook({ project, by: setter }), await hook()];
  await revoke('MANAGE_LABELS');
  await addTask('First');
  await service.settle();
  await remove();
  await addTask('Second');
  expect(await titlesAt(ofSetter)).toEqual(['First']);
  expect(await titlesAt(ofOwner)).toEqual(expect.arrayContaining(['First', 'Second']));
});
