import fc from 'fast-check';
import { CHANGE_TYPES, meaningOf } from '../../entities/change-catalogue';
import { EFFECTS } from '../../src/client/apply-changes';
import { exampleCall, fixturesOf, routes, send, useServiceWithStandIns } from '../routes/examples';
import { until } from '../support/waiting';
import { copyOf, freshRead, useClients } from './clients';
import { commandsOn } from './commands';

const service = useServiceWithStandIns();
const open = useClients(service);

/** `SEEDS=1,2,3 npm test -- convergence` tries others. */
const SEEDS = (process.env.SEEDS ?? '1,2').split(',').map(Number);
const STEPS = 260;

/** The routes' own examples make sure that no kind of command is missed. */
const examples = routes.filter(
  ({ method, parameters, title }) =>
    method !== 'GET' &&
    (parameters.includes('guildId') || title === 'POST /chatapp/command') &&
    title !== 'DELETE /guilds/{guildId}',
);

const guildIds = [];

test('the client says what it does about every kind of change', () => {
  const kinds = new Set(CHANGE_TYPES.map((type) => meaningOf({ type }).kind));
  expect(Object.keys(EFFECTS).sort()).toEqual([...kinds].sort());
});

test.each(SEEDS)(
  "after any commands, cuts and restarts, each member's copy equals a fresh read (seed %i)",
  async (seed) => {
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 40 * STEPS });
    const pick = (choices) => choices[numbers.pop() % choices.length];

    const guild = await service.guild();
    guildIds.push(guild.id);
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { role_id: guild.id, preset: 'none' });
    const [second, third] = [await guild.newProject(), await guild.newProject()];
    const everyday = ['CREATE_EVENTS', 'CREATE_PERSONAL_PROJECTS'];
    const users = [
      guild.owner,
      await guild.member({ preset: 'manager' }),
      await guild.member({ preset: 'member', projectId: second.id }),
      await guild.member({ permissions: [...everyday, 'VIEW_DOCUMENTS'] }),
    ];
    const extents = [{}, { projectIds: ['default', third.id] }, {}, {}];
    const people = [];
    for (const [index, user] of users.entries())
      people.push({ user, extent: extents[index], workspace: await open(user, guild, extents[index]) });

    const seen = {};
    const some = (kind) => pick([...people[0].workspace[kind].values()].slice(-12));
    const onceSeen = (kind) => pick([...(seen[kind] ?? [])].slice(-8)) ?? guild.id;
    const commands = commandsOn({ guild, service, people, pick, some, onceSeen });
    const deck = commands.flatMap(([weight, command]) => Array(weight).fill(command));
    const share = examples.filter((_, index) => index % 2 === seed % 2);

    async function expectEqualCopies(person) {
      const { user, extent } = person;
      const membership = await user.get(guild.path);
      if (membership.status === 403) {
        await until(() => person.workspace.status === 'ended');
        expect([person.workspace.error.code, person.workspace.tasks.size]).toEqual(['NOT_A_MEMBER', 0]);
        await service.operator.ok.put(`${guild.path}/members/${user.id}`, {});
        await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: user.id, preset: 'member' });
        person.workspace = await open(user, guild, extent);
      }
      await service.settle();
      await person.workspace.catchUp();
      const expected = await freshRead(user, guild);
      for (const [kind, records] of Object.entries(expected).slice(1))
        for (const id of Object.keys(records)) (seen[kind] ??= new Set()).add(id);
      for (const { id, projectId } of Object.values(expected.tasks))
        if (extent.projectIds && ![guild.project.id, third.id].includes(projectId)) delete expected.tasks[id];
      // An answer shows until the client, too, has found that the stream is level with it.
      await until(() => equals(copyOf(person.workspace), expected), 5000).catch(() => undefined);
      expect(copyOf(person.workspace)).toEqual(expected);
    }

    const equals = (a, b) => expect.objectContaining(b).asymmetricMatch(a);
    const delays = [];
    async function check() {
      for (const letThrough of delays.splice(0)) letThrough();
      for (const { workspace } of people) workspace.cable.mend();
      await until(() =>
        people.every(({ workspace }) => workspace.status === 'ended' || workspace.unsaved.length === 0),
      );
      for (const person of people) await expectEqualCopies(person);
    }

    await fixturesOf(service, guild)('booking').catch(() => undefined);
    await check();
    for (let step = 1; step <= STEPS; step++) {
      await pick(deck)(pick(people));
      if (step % 5 === 0) await check();
      // A client that is away gets the changes late, when later ones have already had their effect.
      if (step % 40 === 0) for (const { workspace } of people) if (pick([true, false])) workspace.cable.cut();
      if (step % 15 === 0) delays.push(pick(people).workspace.cable.delayStream());
      if (step === 102) await service.restart();
    }
    for (const [index, route] of share.entries()) {
      // Those that book a slot fail once it is taken or past.
      await exampleCall(service, guild, route).then(
        (call) => send(route, call),
        () => undefined,
      );
      if (index % 5 === 4) await check();
    }
    await check();
  },
);

test('those runs made every kind of change', async () => {
  const made = await service.sql('select distinct type from changes where guild_id = any($1)', [guildIds]);
  const kinds = new Set(made.map((change) => meaningOf(change).kind));
  expect(Object.keys(EFFECTS).filter((kind) => !kinds.has(kind))).toEqual([]);
});
