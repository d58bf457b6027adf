import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { example } from '../manual/blocks';
import { useService } from '../support/service';

const service = useService();

const source = example('docs/integrating.md', 'openapi-fetch');
let folder, connect;

// Inside the project, where its packages are found.
beforeAll(async () => {
  mkdirSync('.cache', { recursive: true });
  folder = mkdtempSync(path.resolve('.cache/sync-'));
  const run = (tool, ...args) =>
    promisify(execFile)(process.execPath, [path.resolve('node_modules', tool), ...args], {
      cwd: folder,
    }).catch((error) => {
      throw new Error(error.stdout + error.stderr);
    });
  writeFileSync(path.join(folder, 'sync.ts'), source);
  const compilerOptions = { strict: true, skipLibCheck: true, target: 'es2023', module: 'node20', types: [] };
  writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  await run('openapi-typescript/bin/cli.js', `${service.url}/openapi.json`, '-o', 'guildhall.d.ts');
  await run('typescript/bin/tsc');
  ({ connect } = createRequire(folder)(path.join(folder, 'sync.js')));
});
afterAll(() => rmSync(folder, { recursive: true }));

async function pair() {
  const guild = await service.guild();
  const tickets = new Map();
  const sync = connect(service.url, guild.owner.key, guild.id, tickets);
  async function tasks() {
    const found = [];
    for (let page = { has_more: true }; page.has_more; found.push(...page.tasks))
      page = await guild.owner.ok.get(
        `${guild.path}/tasks${page.next_cursor ? `?after_cursor=${page.next_cursor}` : ''}`,
      );
    return found;
  }
  async function converge() {
    for (let round = 0; round < 3; round++) await sync();
    const stored = (await tasks()).map(({ external_id, text, status, project_id }) => [
      external_id,
      { text, status, project_id },
    ]);
    expect(Object.fromEntries(tickets)).toEqual(Object.fromEntries(stored));
    expect(tickets.size).toBe(stored.length);
  }
  return { guild, tickets, sync, tasks, converge };
}

test("the manual's sync is under 80 lines", () => {
  expect(source.split('\n').length).toBeLessThan(80);
});

test('it takes in what was there before, keeps both of two edits, and then writes nothing', async () => {
  const { guild, tickets, sync, converge } = await pair();
  const create = Array.from({ length: 120 }, (_, n) => ({ text: 'Old', external_id: `T${n}` }));
  const { created } = await guild.owner.ok.post(`${guild.path}/tasks/batch`, { create });
  await converge();
  tickets.get('T0').text = 'From the desk';
  await guild.owner.ok.put(`${guild.tasks}/${created[0].id}`, { status: 2 });
  await converge();
  expect([tickets.size, tickets.get('T0')]).toMatchObject([120, { text: 'From the desk', status: 2 }]);

  const head = () => guild.owner.ok.get(`${guild.path}/changes?after_cursor=now&type=task.*`);
  await service.settle();
  const before = await head();
  await sync();
  expect(await head()).toEqual(before);
});

test.each([1, 2, 3])(
  'after the random edits, moves and deletions %i on both sides, they converge',
  async (seed) => {
    const { guild, tickets, sync, tasks, converge } = await pair();
    const projectIds = [guild.project.id, (await guild.newProject()).id];
    const changeOf = (n) =>
      [{ text: `Text ${n}` }, { status: n % 3 }, { project_id: projectIds[n % 2] }][(n % 7) % 3];
    const pick = (list, n) => list[n % list.length];
    // The sync may have moved or deleted the task meanwhile.
    const onTask = (write) => async (n) => {
      const task = pick(await tasks(), n);
      if (task)
        expect([200, 204, 404]).toContain(
          (await write(`${guild.tasksOf(task.project_id)}/${task.id}`, n)).status,
        );
    };
    const inGuildhall = [
      (n) => guild.newTask({ text: `Task ${n}`, project_id: pick(projectIds, n) }),
      ...Array(3).fill(onTask((path, n) => guild.owner.put(path, changeOf(n)))),
      onTask((path) => guild.owner.delete(path)),
    ];
    const onDesk = [
      (n) => tickets.set(`DESK-${n}`, { text: `Ticket ${n}`, status: 0, project_id: pick(projectIds, n) }),
      ...Array(3).fill((n) => Object.assign(pick([...tickets.values()], n) ?? {}, changeOf(n))),
      (n) => tickets.delete(pick([...tickets.keys()], n)),
    ];
    for (let n = 0; n < 6; n++) await Promise.all([inGuildhall[0](n), onDesk[0](n)]);

    const moves = fc.array(fc.nat(9999), { minLength: 3, maxLength: 3 });
    for (const [here, there] of fc.sample(fc.tuple(moves, moves), { seed, numRuns: 12, unbiased: true })) {
      for (const n of there) pick(onDesk, n)(n);
      await Promise.all([sync(), ...here.map((n) => pick(inGuildhall, n)(n))]);
    }
    await converge();
    expect(tickets.size).toBeGreaterThan(0);
  },
);
