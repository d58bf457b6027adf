import fc from 'fast-check';
import { DAY, HOUR } from '../../../src/platform/clock';

const PEOPLE = ['Team lead', 'Engineer', 'Designer', 'Writer', 'Tester'];
const DEEDS = ['Redesign', 'Speed up', 'Document', 'Test', 'Translate', 'Simplify', 'Fix errors in'];
const PARTS = [
  'the checkout',
  'invoice exports',
  'the first-run tour',
  'search',
  'sign-in',
  'the reports page',
];
const DAYS = 60;

/** Two months of a small team's work, the same each time. The service's clock moves through them. */
export async function sampleHistory(service) {
  const rolls = fc.sample(fc.noBias(fc.nat(9999)), { seed: 7, numRuns: 5000 });
  const chance = () => rolls.pop() / 10_000;
  const oneOf = (list) => list[Math.floor(chance() * list.length)];
  const start = service.clock.time - 3 * HOUR;
  const dayAt = (day) => new Date(start + day * DAY).toISOString().slice(0, 10);

  const guild = await service.guild({ name: 'Product team' });
  const people = [];
  for (const name of PEOPLE) people.push(await guild.member({ name, preset: 'admin' }));
  const project = `${guild.path}/projects/${guild.project.id}`;
  await guild.owner.ok.put(project, { name: 'Spring release' });
  const beta = await guild.owner.ok.post(`${project}/milestones`, {
    name: 'Public beta',
    due_date: dayAt(DAYS + 9),
  });

  const steps = [];
  function plan(day, { waitsDays, ...fields }) {
    const [by, text] = [oneOf([...people, ...people.slice(0, 2)]), `${oneOf(DEEDS)} ${oneOf(PARTS)}`];
    const assigned_user_ids = chance() < 0.9 ? [by.id] : [];
    const made = start + day * DAY + (3 + 5 * chance()) * HOUR;
    const started = made + waitsDays * DAY;
    let task;
    const move = (status) => () => by.ok.put(`${guild.tasks}/${task.id}`, { status });
    steps.push(
      [
        made,
        async () =>
          (task = await guild.newTask(
            { text, assigned_user_ids, effort: oneOf([1, 2, 3, 5]), ...fields },
            by,
          )),
      ],
      [started, move(1)],
      [started + (0.1 + 16 * chance() * chance() * chance() + 2 * chance()) * DAY, move(2)],
    );
  }
  for (let count = 0; count < 16; count++) plan(0, { waitsDays: 22 * chance() });
  for (let day = 1; day <= DAYS; day++) {
    if ([0, 6].includes(new Date(dayAt(day)).getUTCDay())) continue;
    for (let count = Math.floor(4.5 * chance()); count > 0; count--)
      plan(day, { waitsDays: 26 * chance() * chance() });
  }
  for (let count = 0; count < 30; count++)
    plan(count < 24 ? 31 : count + 14, {
      milestone_id: beta.id,
      waitsDays: count < 24 ? 1.45 * count : 20 * chance(),
    });

  const end = start + DAYS * DAY + 8 * HOUR;
  for (const [at, step] of steps.filter(([at]) => at < end).sort(([a], [b]) => a - b)) {
    service.clock.time = Math.round(at);
    await step();
  }
  service.clock.time = end;
  return { ...guild, people };
}
