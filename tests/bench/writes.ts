import assert from 'node:assert/strict';
import { ask, newBoard } from './boards';
import { alternate, load, rateOf, report, WARM } from './measure';
import { install, startFloor } from './servers';

const UNLIKE = /^(id|url|number|date|creation_date|updated_at)$/;
const comparable = (task) =>
  JSON.parse(JSON.stringify(task, (key, value) => (UNLIKE.test(key) ? typeof value : value)));

export async function writes() {
  const site = await install();
  const { product } = site;
  // The floor has a database of its own, or the product's background work would run on the floor's writes too.
  const floorSite = await install();
  const [boards, floorBoards] = [[], []];
  for (let index = 0; index < 20; index++) {
    boards.push(await newBoard(site));
    floorBoards.push(await newBoard(floorSite));
  }
  const floor = await startFloor(floorSite);
  const [sample] = floorBoards;
  assert.deepEqual(
    comparable(await ask(floorSite.product, sample.create())),
    comparable(await ask(floor, sample.create())),
  );
  await floorSite.product.stop();

  for (const [work, guilds, atLeast] of [
    ['Create a task, one guild', 1, 1],
    ['Create a task, 20 guilds', 20, 0.7],
  ]) {
    const rates = await alternate(
      {
        product: rateOf(product, (n) => boards[n % guilds].create(), { connections: 20 }),
        floor: rateOf(floor, (n) => floorBoards[n % guilds].create(), { connections: 20 }),
      },
      WARM,
    );
    report(work, '/s', rates.product, { against: rates.floor, atLeast });
  }

  const [board] = boards;
  const batches = rateOf(product, () => board.createMany(100), { connections: 1 });
  const { batched, single, crowd } = await alternate({
    batched: async () => 100 * (await batches()),
    single: rateOf(product, () => board.create(), { connections: 1 }),
    crowd: rateOf(product, () => board.create(), { connections: 20 }),
  });
  for (const [name, against] of Object.entries({ 'one at a time': single, 'from 20 writers': crowd }))
    report('Create tasks in batches of 100', '/s', batched, { against, name, atLeast: 5 });
}

export async function neighbours() {
  const site = await install();
  const [quiet, crowded] = [await newBoard(site, 100), await newBoard(site)];
  const readTask = (n) => quiet.getAfresh(`${quiet.tasks}/${quiet.taskIds[n % 100]}`);
  const read = async () => (await load(site.product, readTask, { connections: 5 })).p99;
  const crowd = () => load(site.product, () => crowded.create(), { connections: 50 });

  const { idle, busy } = await alternate({
    idle: read,
    busy: async () => (await Promise.all([read(), crowd()]))[0],
  });
  report("Another guild's reads beside 50 writers, p99", ' ms', busy, {
    against: idle,
    name: 'idle',
    atMost: 5,
  });
}
