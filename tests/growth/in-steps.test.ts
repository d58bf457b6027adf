import { MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';

const service = useService();

const COUNT = 1200;

/** More tasks than one step rewrites. They are numbered in the order of the board, and all carry the label. */
async function longBoard() {
  const guild = await service.guild();
  const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Everywhere' });
  const template = await guild.newTask({ text: 'a', label_ids: [label.id] });
  await service.sql(
    `insert into tasks
     select (jsonb_populate_record(task, jsonb_build_object(
       'id', gen_random_uuid(), 'number', n, 'position', 'a0' || (10000 + n) || 'V', 'effort', n % 7))).*
     from (select tasks as task from tasks where id = $1) t, generate_series(2, $2) n`,
    [template.id, COUNT],
  );
  await service.sql('update guild_counters set last_task_number = $2 where guild_id = $1', [guild.id, COUNT]);
  await service.settle();
  const select = async (fields) =>
    (await guild.owner.ok.graphql(`{ guild(id: "${guild.id}") { ${fields} } }`)).guild;
  return {
    ...guild,
    label,
    sort: (body) => guild.owner.post(`${guild.tasks}/sort`, body),
    order: () =>
      service.sql('select id, number, effort from tasks where guild_id = $1 order by position', [guild.id]),
    carrying: async () =>
      (await select(`tasks(filter: { labelId: "${label.id}" }) { totalCount }`)).tasks.totalCount,
    logged: async (type) =>
      (await select(`changes(last: 10, filter: { types: ["${type}"] }) { nodes { actorId } }`)).changes.nodes,
  };
}

/** Runs `work` before the guild's nth next transaction. */
function beforeTurn(guild, nth, work) {
  const { writers } = service.services;
  let turns = 0;
  const spy = jest.spyOn(writers, 'alone').mockImplementation(async (guildId, write) => {
    const alone = () => Object.getPrototypeOf(writers).alone.call(writers, guildId, write);
    if (guildId !== guild.id || ++turns < nth) return alone();
    spy.mockRestore();
    await work();
    return alone();
  });
}

const cutOff = () => Promise.reject(new Error('Connection terminated'));
const byEffort = (tasks) => tasks.toSorted((a, b) => (a.effort ?? 7) - (b.effort ?? 7));

describe('sorting a long board', () => {
  test('lets other writers in between its steps', async () => {
    const board = await longBoard();
    const expected = byEffort(await board.order()).map(({ id }) => id);
    let added;
    beforeTurn(board, 3, async () => {
      added = await board.newTask();
      await board.owner.ok.delete(`${board.tasks}/${expected[0]}`);
    });
    expect((await board.sort({ by: 'effort' })).body).toEqual({ task_ids: expected });
    expect((await board.order()).map(({ id }) => id)).toEqual([...expected.slice(1), added.id]);
    expect(await board.logged('project.reordered')).toEqual([{ actorId: board.owner.id }]);
  });

  test('is finished in the background if it is cut off', async () => {
    const board = await longBoard();
    const expected = byEffort(await board.order());
    beforeTurn(board, 3, cutOff);
    expect((await board.sort({ by: 'effort' })).status).toBe(503);
    expect(await board.order()).not.toEqual(expected);
    await service.travel(MINUTE);
    expect(await board.order()).toEqual(expected);
    expect(await board.logged('project.reordered')).toEqual([{ actorId: board.owner.id }]);
  });

  test('leaves a task where it was put in another column meanwhile', async () => {
    const board = await longBoard();
    const [{ id }] = byEffort(await board.order());
    const position = () =>
      service.sql('select position from tasks where guild_id = $1 and id = $2', [board.id, id]);
    let moved;
    beforeTurn(board, 3, async () => {
      await board.owner.ok.put(`${board.tasks}/${id}`, { status: 2 });
      moved = await position();
    });
    expect((await board.sort({ by: 'effort' })).status).toBe(200);
    expect(await position()).toEqual(moved);
  });

  test('gives way to a later sort', async () => {
    const board = await longBoard();
    const expected = (await board.order()).toReversed();
    beforeTurn(board, 3, () => board.sort({ by: 'creation_date', order: 'desc' }));
    expect((await board.sort({ by: 'effort' })).status).toBe(200);
    expect(await board.order()).toEqual(expected);
  });
});

describe('deleting a label that many tasks carry', () => {
  test('also takes it off a task that gets it meanwhile', async () => {
    const board = await longBoard();
    beforeTurn(board, 2, () => board.newTask({ label_ids: [board.label.id] }));
    await board.owner.ok.delete(`${board.path}/labels/${board.label.id}`);
    expect(await board.carrying()).toBe(0);
    await service.travel(MINUTE);
    expect(await board.logged('label.deleted')).toEqual([{ actorId: board.owner.id }]);
  });

  test('is finished by a repeat of the request that was cut off', async () => {
    const board = await longBoard();
    const remove = () =>
      board.owner.request('DELETE', `${board.path}/labels/${board.label.id}`, undefined, {
        'idempotency-key': board.id,
      });
    beforeTurn(board, 2, cutOff);
    expect([(await remove()).status, (await remove()).status]).toEqual([503, 204]);
    expect(await board.logged('label.deleted')).toHaveLength(1);
  });

  test('is finished in the background if it is cut off', async () => {
    const board = await longBoard();
    beforeTurn(board, 2, cutOff);
    expect((await board.owner.delete(`${board.path}/labels/${board.label.id}`)).status).toBe(503);
    expect(await board.carrying()).toBe(200);
    await service.travel(MINUTE);
    expect(await board.carrying()).toBe(0);
    expect(await board.logged('label.deleted')).toEqual([{ actorId: board.owner.id }]);
  });
});
