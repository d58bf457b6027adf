import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { ReadBudget } from '../../src/domain/kernel/memory/read-budget';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';
import { addComments, addTasksLike, aliases, CHANGES_WITH_COMMENTS, editTimes, wideText } from './seed';

const service = useService();
const sql = (text, values) => service.sql(text, values);
const ask = (guild, selection) => guild.owner.graphql(`{ guild(id: "${guild.id}") { ${selection} } }`);

describe('long text', () => {
  const MARK = 'Zanzibar';
  const text = `${MARK} "quoted" \\ 😀\n`.padEnd(2000, 'é');
  let guild, ticket, labelIds;

  /** The answer, and whether the text left the database. */
  async function watched(selection) {
    await service.settle();
    const send = jest.spyOn(service.services.db, 'send');
    const { data, errors } = await ask(guild, selection);
    const results = await Promise.all(send.mock.results.map(({ value }) => value));
    send.mockRestore();
    expect(errors).toBeUndefined();
    return [JSON.stringify(data), JSON.stringify(results.map(({ rows }) => rows)).includes(MARK)];
  }

  beforeAll(async () => {
    guild = await service.guild();
    const { owner, path } = guild;
    labelIds = await race(
      30,
      async (n) =>
        (await owner.ok.post(`${path}/labels`, { name: `L${n}`, description: n ? null : text })).id,
    );
    const blocker = await guild.newTask({
      description: text,
      subtasks: [text],
      deadline: '2027-02-01',
      assigned_user_ids: [owner.id],
    });
    const { id } = await guild.newTask({ description: text, dependencies: [blocker.id] });
    await owner.ok.put(`${guild.tasks}/${id}`, { label_ids: labelIds });
    await owner.ok.post(`${guild.tasks}/${id}/comments`, { text });
    ticket = await owner.ok.post(`${path}/projects/default/tickets`, { title: 'Ticket', description: text });
    await service.settle();
  });

  test.each([
    ['tasks { nodes { FIELD } }', 'description'],
    ['tasks { nodes { FIELD } }', 'subtasks { text }'],
    ['taskByNumber(number: 1) { FIELD }', 'description'],
    ['tasks { nodes { blockedBy { FIELD } } }', 'description'],
    ['tasks { nodes { blocks { FIELD } } }', 'description'],
    ['changes { nodes { task { FIELD } } }', 'description'],
    ['agenda(start: "2027-01-31", end: "2027-02-02") { task { FIELD } }', 'description'],
    ['tasks { nodes { comments(last: 5) { nodes { FIELD } } } }', 'text'],
    ['tasks { nodes { comments(first: 500) { edges { node { FIELD } } } } }', 'text'],
    ['labels { FIELD }', 'description'],
    ['tasks { nodes { labels { FIELD } } }', 'description'],
    ['tickets { nodes { FIELD } }', 'description'],
  ])('under %s is read only when %s is selected', async (selection, field) => {
    const [, readAnyway] = await watched(
      selection.replace('FIELD', /labels/.test(selection) ? 'name' : 'createdAt'),
    );
    const [answer, read] = await watched(selection.replace('FIELD', field));
    expect([readAnyway, read]).toEqual([false, true]);
    expect(answer).toContain(JSON.stringify(text));
  });

  test('comes whole over REST', async () => {
    const { tasks } = await guild.owner.ok.get(guild.tasks);
    expect(tasks).toMatchObject([
      { description: text, subtasks: [{ text }] },
      { comments: [{ text }], history: [{}, { changes: { label_ids: { from: [], to: labelIds } } }, {}] },
    ]);
    expect(await guild.owner.ok.get(`${guild.path}/projects/default/tickets/${ticket.id}`)).toMatchObject({
      description: text,
    });
  });

  test('is withheld if its task goes out of sight between the two reads', async () => {
    const own = await service.guild();
    const [member, personal] = [await own.member(), await own.newProject({ is_personal: true })];
    await own.newTask({ description: text });
    const { db } = service.services;
    const original = db.send.bind(db);
    const send = jest.spyOn(db, 'send').mockImplementation(async (query, ...rest) => {
      if (query.text?.includes('select wanted.key'))
        await original({
          text: 'update tasks set project_id = $2 where guild_id = $1',
          values: [own.id, personal.id],
        });
      return original(query, ...rest);
    });
    const data = await member.ok.graphql(`{ guild(id: "${own.id}") { tasks { nodes { description } } } }`);
    send.mockRestore();
    expect(data.guild.tasks.nodes).toEqual([{ description: null }]);
  });
});

test('a stream too heavy for one batch brings every change once, to a light and a heavy subscriber', async () => {
  const guild = await service.guild();
  const { id } = await guild.newTask();
  const after = await editTimes(guild, id, 30);
  await addComments(sql, guild, [id], 30, 'x'.repeat(10_000));
  const streams = [
    CHANGES_WITH_COMMENTS,
    CHANGES_WITH_COMMENTS,
    CHANGES_WITH_COMMENTS.replace('{ text }', '{ id }'),
  ].map((query) => guild.owner.subscribe({ guildId: guild.id, after }, query));
  for (const stream of streams) {
    const changes = await stream.received(31);
    expect(changes.map(({ fields }) => fields[0]?.to)).toEqual([
      ...Array.from({ length: 30 }, (_, n) => `Edit ${n}`),
      undefined,
    ]);
    expect(new Set(changes.map(({ task }) => task.comments.nodes.length))).toEqual(new Set([30]));
  }
});

describe('while the turn for large reads is taken', () => {
  const LARGE = `tasks(first: 18) { nodes { ${aliases(30, 'description')} } }`;
  const MEDIUM = 'tasks { nodes { description } }';
  const holder = { guildId: '', bytes: 2 ** 30, overstay() {} };
  let busy, other, budget, enqueue;

  beforeAll(async () => {
    [busy, other] = await race(2, () => service.guild());
    for (const guild of [busy, other])
      await addTasksLike(sql, guild, 40, { description: 'x'.repeat(50_000) });
  });

  beforeEach(async () => {
    budget = service.services.memory.reads;
    await until(() => budget.admit(Object.assign(holder, { guildId: busy.id })));
    enqueue = jest.spyOn(ReadBudget.prototype, 'enqueue');
  });

  afterEach(() => {
    budget.release(holder);
    enqueue.mockRestore();
  });

  test('large ones wait and smaller ones pass, and the next turn is another guild’s', async () => {
    const order = [];
    const large = async (guild) => {
      const waiting = enqueue.mock.calls.length;
      const answer = ask(guild, LARGE).finally(() => order.push(guild.id));
      await until(() => enqueue.mock.calls.length > waiting);
      return { answer };
    };
    const asked = [await large(busy), await large(other)];
    for (const guild of [busy, other])
      expect((await ask(guild, MEDIUM)).data.guild.tasks.nodes).toHaveLength(40);
    expect(order).toEqual([]);

    budget.release(holder);
    // The answers travel side by side, so their order is taken where they leave.
    const release = jest.spyOn(budget, 'release');
    for (const { answer } of asked)
      expect((await answer).data.guild.tasks.nodes[17].a29).toHaveLength(50_000);
    expect(release.mock.calls.map(([{ guildId }]) => guildId)).toEqual([other.id, busy.id]);
    release.mockRestore();
  });

  test('a guild with too many waiting is told when to try again', async () => {
    const crowd = [];
    while (!budget.isCrowded(busy.id)) budget.enqueue(crowd[crowd.push({ ...holder }) - 1], () => {});
    const answer = await ask(busy, LARGE);
    for (const claim of crowd) budget.release(claim);
    expect(answer).toBeRefused('RATE_LIMITED');
    expect([answer.status, answer.headers.get('retry-after')]).toEqual([429, '5']);
  });
});

describe('the turn for large reads', () => {
  const LARGE = 'tasks { nodes { comments(last: 100) { nodes { text } } } }';
  let slow, other, taskId;

  beforeAll(async () => {
    [slow, other] = await race(2, () => service.guild());
    for (const guild of [other, slow]) {
      const taskIds = await addTasksLike(sql, guild, 18);
      await addComments(sql, guild, taskIds, 100, wideText(10_000));
      [taskId] = taskIds;
    }
  });

  test('is given up for the length of an upload', async () => {
    const query = `mutation ($file: Upload!) { projectUpdate(guildId: "${slow.id}", id: "default", input: {}) { ${LARGE} }
      taskAttachmentUpload(guildId: "${slow.id}", taskId: "${taskId}", file: $file) { size } }`;
    const part = (name, text) => `--b\r\ncontent-disposition: form-data; name=${name}\r\n\r\n${text}`;
    const put = jest.spyOn(service.services.store, 'put');
    const upload = request(`${service.url}/graphql`, {
      method: 'POST',
      headers: { authorization: slow.owner.authorization, 'content-type': 'multipart/form-data; boundary=b' },
    });
    upload.write(
      [
        part('"operations"', JSON.stringify({ query, variables: { file: null } })),
        part('"map"', '{"0": ["variables.file"]}'),
        part('"0"; filename="slow.txt"', 'x'.repeat(1000)),
      ].join('\r\n'),
    );
    await until(() => put.mock.calls.length);
    put.mockRestore();

    expect((await ask(other, LARGE)).data.guild.tasks.nodes).toHaveLength(18);
    const [response] = await once(upload.end('\r\n--b--'), 'response');
    expect((await json(response)).data.taskAttachmentUpload).toEqual({ size: 1000 });
  });

  test('is taken from an operation that keeps it while another guild waits', async () => {
    const { db, memory } = service.services;
    const { turnMs } = memory.reads;
    const original = db.send.bind(db);
    const send = jest
      .spyOn(db, 'send')
      .mockImplementation((query, party) =>
        String(query.values).includes('endless') ? new Promise(() => {}) : original(query, party),
      );
    const admit = jest.spyOn(memory.reads, 'admit');
    const stuck = ask(slow, `${LARGE} stuck: tasks(filter: { text: "endless" }) { nodes { id } }`);
    await until(() => admit.mock.calls.some(([{ bytes }]) => bytes > 24 * 2 ** 20));

    memory.reads.turnMs = 1;
    const served = await ask(other, LARGE);
    memory.reads.turnMs = turnMs;
    for (const spy of [send, admit]) spy.mockRestore();
    expect(served.errors).toBeUndefined();
    expect(await stuck).toBeRefused('RATE_LIMITED');
  });
});
