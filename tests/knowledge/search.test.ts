import fc from 'fast-check';
import { useService } from '../support/service';

const service = useService();

const search = async (guild, q, by = guild.owner, more = {}) =>
  (await by.ok.get(`${guild.path}/search?${new URLSearchParams({ q, ...more })}`)).results;
const titles = async (...args) => (await search(...args)).map(({ title }) => title);
const listed = async (guild, q) =>
  (await guild.owner.ok.get(`${guild.tasks}?${new URLSearchParams({ q })}`)).tasks.map(({ text }) => text);
const newDocument = (guild, body) =>
  guild.owner.ok.post(`${guild.path}/documents`, {
    project_id: 'default',
    title: 'Notes',
    content: '',
    ...body,
  });

test('finds tasks, comments and documents by the start of a word', async () => {
  const guild = await service.guild();
  const task = await guild.newTask({ text: 'Deploy the gateway' });
  const { comments } = await guild.owner.ok.post(`${guild.tasks}/${task.id}/comments`, {
    text: 'Deployed it.',
  });
  const document = await newDocument(guild, { content: 'How we run a deployment, step by step' });
  await guild.newTask({ text: 'Reply' });

  const project_id = guild.project.id;
  expect(await search(guild, 'depl')).toEqual([
    { type: 'task', id: task.id, task_id: task.id, project_id, title: task.text, snippet: task.text },
    {
      type: 'comment',
      id: comments[0].id,
      task_id: task.id,
      project_id,
      title: task.text,
      snippet: 'Deployed it.',
    },
    { type: 'document', id: document.id, project_id, title: 'Notes', snippet: document.content },
  ]);
  expect(await titles(guild, 'depl', guild.owner, { type: 'Document' })).toEqual(['Notes']);
  expect(await search(guild, 'depl', guild.owner, { limit: 2 })).toHaveLength(2);
  expect(await titles(guild, 'gate depl')).toEqual([task.text]);
  expect(await titles(guild, 'gate missing')).toEqual([]);
});

describe('whatever the letter case, accents or script', () => {
  const cases = [
    ['Crème BRÛLÉE', 'creme brulee', 'CRÈ', 'bru\u0302le\u0301e'],
    ['Große Straße', 'STRASSE', 'große', 'GROẞE'],
    ['Łódź, Tromsø, Œuvre', 'lodz', 'TROMSO', 'oeuv'],
    ['İstanbul ırmak', 'istanbul', 'IRMAK'],
    ['Đường phố Hà Nội', 'duong noi'],
    ['Ёлка «ПРИВЕТ»', 'елка', 'прив'],
    ['Οδός Αθηνάς', 'ΟΔΟΣ', 'αθην'],
    ['Հայաստան', 'ՀԱՅ'],
    ['مُحَمَّد، أحمد', 'محمد', 'احمد'],
    ['שָׁלוֹם עולם', 'שלום'],
    ['हिन्दी किताब।', 'किताब', 'हिन्'],
    ['修复数据库连接错误', '数据库', '误', '连接 修复'],
    ['東京都でAPIサーバーを更新', 'api', 'ｻｰﾊﾞｰ', '東京', 'APIサーバ'],
    ['데이터베이스를 고치기', '데이터', '베이스'],
    ['แก้ไขข้อผิดพลาดของระบบ', 'ผิดพลาด', 'ระบบ', 'แก้'],
    ['ＷＩＤＥ ﬁnal launch🚀', 'wide', 'final', '🚀', 'launch'],
    ['user_id in main.rs (v2.1)', 'user_id', 'main.rs', 'v2.1'],
    ['Bump to v7.14.3', '7.14.3', '14.3'],
    ['دفع الفاتورة', 'فاتورة'],
    ['Jahresabschlussbericht', 'bericht', 'ABSCHLUSS', 'abschlussbericht', 'ssb'],
    ['Электростанция', 'станция'],
    ['ובירושלים', 'ירושלים'],
  ];
  let guild;
  beforeAll(async () => {
    guild = await service.guild();
    for (const [text] of cases) await guild.newTask({ text });
  });

  test.each(cases.map(([text, ...queries]) => ({ text, queries })))(
    'finds $text',
    async ({ text, queries }) => {
      for (const q of [...queries, text]) {
        expect([q, await titles(guild, q)]).toEqual([q, [text]]);
        expect([q, await listed(guild, q)]).toEqual([q, [text]]);
      }
    },
  );

  test('does not find characters that stand in another order', async () => {
    expect(await titles(guild, '据数')).toEqual([]);
    expect(await titles(guild, 'พลาดผิด')).toEqual([]);
  });

  test('takes any text as a query', async () => {
    const signs = ['', ' ', "'", '\\', 'a & !b | (c:*', '<->', '%', '\u0301', 'x'.repeat(5000)];
    const random = fc.sample(fc.string({ unit: 'binary', maxLength: 30 }), { seed: 4, numRuns: 40 });
    for (const q of [...signs, ...random.map((text) => text.replaceAll('\0', ''))])
      expect(await search(guild, q)).toEqual([]);
  });
});

test('ranks whole words over prefixes over parts, titles over bodies, and short texts over long', async () => {
  const guild = await service.guild();
  const best = [
    { text: 'Invoice' },
    { text: 'Send the invoice today' },
    { text: 'Invoices' },
    { text: 'Whole', description: 'invoice' },
    { text: 'Prefix', description: 'invoices' },
    { text: 'Reinvoiced' },
    { text: 'Part', description: 'reinvoiced' },
  ];
  for (const index of [3, 6, 0, 5, 4, 2, 1]) await guild.newTask(best[index]);
  expect(await titles(guild, 'invoice')).toEqual(best.map(({ text }) => text));
});

test('finds every part of a word from three letters, and nothing that is not there', async () => {
  const guild = await service.guild();
  const letters = fc.string({
    unit: fc.constantFrom(...'abcdжщλا'),
    minLength: 3,
    maxLength: 24,
    size: 'max',
  });
  const words = fc.sample(letters, { seed: 5, numRuns: 30 });
  await guild.owner.ok.post(`${guild.path}/tasks/batch`, { create: words.map((text) => ({ text })) });
  const parts = fc.tuple(fc.constantFrom(...words), fc.nat(), fc.nat()).map(([word, a, b]) => {
    const start = a % (word.length - 2);
    return word.slice(start, start + 3 + (b % 20));
  });
  const property = fc.asyncProperty(fc.oneof(parts, letters), async (q) => {
    expect(await listed(guild, q)).toEqual(words.filter((word) => word.includes(q)));
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test.each([
  ['10.0.1.2', 'Host 10.0.1.2 is down, again and again', ['10.0.2.1', '10.0.1.20']],
  ['C#', 'Port the client to C#, some day', ['C', 'C++', 'Clean']],
  ['c++', 'Port the client to C++.', ['C', 'C#']],
  ['2.14.3', 'Bump the library to v2.14.3', ['3.14.2']],
])('puts the exact match of %s first', async (q, exact, others) => {
  const guild = await service.guild();
  for (const text of [exact, ...others]) await guild.newTask({ text });
  expect((await titles(guild, q))[0]).toBe(exact);
});

test('finds a task by its number first, if the caller may see it', async () => {
  const guild = await service.guild();
  const member = await guild.member();
  await guild.newTask({ text: 'First' });
  await guild.newTask({ text: 'Secret', project_id: (await guild.newProject({ is_personal: true })).id });
  await guild.newTask({ text: 'Follows #1 and #2' });
  for (const q of ['#1', '1']) expect(await titles(guild, q)).toEqual(['First', 'Follows #1 and #2']);
  expect(await titles(guild, '#2', member)).toEqual(['Follows #1 and #2']);
});

test('pages through equal and unequal matches, each once', async () => {
  const guild = await service.guild();
  const create = Array.from({ length: 11 }, (_, n) => ({
    text: ['Report', 'Reports', 'Send the report'][n % 3],
  }));
  await guild.owner.ok.post(`${guild.path}/tasks/batch`, { create });
  const paged = [];
  for (let page = {}, more = true; more; more = page.next_cursor) {
    page = await guild.owner.ok.get(
      `${guild.path}/search?q=report&limit=4${page.next_cursor ? `&after_cursor=${page.next_cursor}` : ''}`,
    );
    paged.push(...page.results);
  }
  expect(paged).toEqual(await search(guild, 'report'));
  const counted = await guild.owner.ok.graphql(
    `{ guild(id: "${guild.id}") { searchResults(query: "report", first: 1) { totalCount } } }`,
  );
  expect(counted.guild.searchResults.totalCount).toBe(11);
});

test('finds any of the words when asked to, with most matches first', async () => {
  const guild = await service.guild();
  const document = await newDocument(guild, { title: 'Holiday policy' });
  await guild.newTask({ text: 'Policy' });
  const data = await guild.owner.ok.graphql(
    `query ($id: ID!) { guild(id: $id) {
      search(query: "What is our holiday policy?", anyWord: true) { task { text } document { id } } } }`,
    { id: guild.id },
  );
  expect(data.guild.search).toEqual([
    { task: null, document: { id: document.id } },
    { task: { text: 'Policy' }, document: null },
  ]);
});

test('shows the text around the match', async () => {
  const guild = await service.guild();
  await newDocument(guild, { content: `${'restart '.repeat(500)}the ÁRT\nshow${' filler'.repeat(500)}` });
  const [{ snippet }] = await search(guild, 'art');
  expect(snippet).toMatch(/^…(restart )+the ÁRT show( filler)+…$/);
  expect(snippet.length).toBeLessThanOrEqual(202);
});

test('finds a task by its subtasks as they now read, ticked or not', async () => {
  const guild = await service.guild();
  const task = await guild.newTask({ text: 'Shop', description: 'Today', subtasks: ['Apples', 'Bread'] });
  const put = (subtasks) => guild.owner.ok.put(`${guild.tasks}/${task.id}`, { subtasks });
  await put(task.subtasks.map((subtask) => ({ ...subtask, done: true })));
  expect(await search(guild, 'shop bread')).toMatchObject([{ id: task.id, snippet: 'Today Apples Bread' }]);
  await put(['Cheese']);
  expect([await listed(guild, 'bread'), await listed(guild, 'cheese')]).toEqual([[], ['Shop']]);
});

test('follows edits, the bin and deletions at once', async () => {
  const guild = await service.guild();
  const project = await guild.newProject();
  const { id } = await guild.newTask({ text: 'Apple', project_id: project.id });
  const task = `${guild.tasksOf(project.id)}/${id}`;
  await guild.owner.ok.post(`${task}/comments`, { text: 'Banana bread' });
  await guild.owner.ok.put(task, { text: 'Banana' });
  expect(await search(guild, 'apple')).toEqual([]);
  for (const path of [task, `${guild.path}/projects/${project.id}`]) {
    await guild.owner.ok.put(path, { in_bin: true });
    expect(await search(guild, 'banana')).toEqual([]);
    await guild.owner.ok.put(path, { in_bin: false });
    expect(await search(guild, 'banana')).toHaveLength(2);
  }
  await guild.owner.ok.delete(task);
  expect(await service.sql('select id from search_entries where guild_id = $1', [guild.id])).toEqual([]);
});

test("leaves out other guilds' records and hidden ones, before it limits", async () => {
  const [guild, other] = [await service.guild(), await service.guild()];
  await other.newTask({ text: 'Secret' });
  const hidden = await guild.newProject({ is_personal: true });
  const task = await guild.newTask({ text: 'Secret', project_id: hidden.id });
  await guild.owner.ok.post(`${guild.tasksOf(hidden.id)}/${task.id}/comments`, { text: 'Secret' });
  await newDocument(guild, { title: 'Secret', project_id: hidden.id });
  await guild.newTask({ text: 'Open task', description: 'No secrets' });
  await newDocument(guild, { title: 'Open document', content: 'No secrets' });
  await guild.close();

  const board = await guild.member({ permissions: ['VIEW_TASKS'] });
  const library = await guild.member({ permissions: ['VIEW_DOCUMENTS'] });
  expect(await titles(guild, 'secret', board, { limit: 1 })).toEqual(['Open task']);
  expect(await titles(guild, 'secret', library)).toEqual(['Open document']);
  expect(await titles(guild, 'secret', board, { project_id: hidden.id })).toEqual([]);
  expect(await search(guild, 'secret', guild.owner, { project_id: hidden.id })).toHaveLength(3);
  expect(await search(guild, 'secret')).toHaveLength(5);
  expect(await listed(guild, 'secret')).toEqual(['Open task']);
});

describe('a long text without spaces', () => {
  const letter = fc.integer({ min: 0x20000, max: 0x23000 }).map((code) => String.fromCodePoint(code));
  const random = (length) => fc.sample(letter, { seed: length, numRuns: length, unbiased: true }).join('');
  const content = `${'天地'.repeat(30_000)}数据库`;

  test('is found by its end, with more different words than one index entry holds', async () => {
    const guild = await service.guild();
    const subtasks = Array.from({ length: 15 }, (_, index) => random(2000 - index));
    await guild.newTask({ text: 'Long', description: random(50_000), subtasks: [...subtasks, '数据库'] });
    expect(await search(guild, 'long 数据库')).toMatchObject([{ snippet: expect.stringMatching(/数据库$/) }]);
    expect(await titles(guild, 'long')).toEqual(['Long']);
  });

  test('in a document is found as soon as its write is answered', async () => {
    const guild = await service.guild();
    const { id } = await newDocument(guild, { title: 'Long', content });
    expect(await titles(guild, 'long 数据库')).toEqual(['Long']);
    await guild.owner.ok.put(`${guild.path}/documents/${id}`, {
      content: content.replace('数据库', '服务器'),
    });
    expect([await titles(guild, '数据库'), await titles(guild, '服务器')]).toEqual([[], ['Long']]);
  });

  test('is not indexed in the transaction that writes it, and a sweep finishes what that leaves', async () => {
    const guild = await service.guild();
    const { id } = await newDocument(guild, { title: 'Long' });
    await service.settle();
    await service.sql('update documents set content = $3 where guild_id = $1 and id = $2', [
      guild.id,
      id,
      content,
    ]);
    expect([await titles(guild, 'long'), await titles(guild, '数据库')]).toEqual([['Long'], []]);
    await service.travel(0);
    expect(await titles(guild, '数据库')).toEqual(['Long']);
  });
});

test('a document that is indexed in steps is found by words from both its ends', async () => {
  const guild = await service.guild();
  const filler = (length) => 'слово '.repeat(length / 6).padEnd(length);
  const content = `начало ${filler(19_990)}разрезанное ${filler(130_000)}конец`;
  await newDocument(guild, { title: 'Long', content });
  expect(await titles(guild, 'начало конец разрезанное')).toEqual(['Long']);
  expect(await titles(guild, 'резанное')).toEqual(['Long']);
  expect(await service.sql('select pending from search_entries where guild_id = $1', [guild.id])).toEqual([
    { pending: false },
  ]);
});

test('so is one with more parts of words than an entry holds', async () => {
  const guild = await service.guild();
  const word = fc.string({ unit: fc.constantFrom(...'абвгдежзиклмнопрст'), minLength: 14, maxLength: 14 });
  const words = fc.sample(word, { seed: 6, numRuns: 6000, unbiased: true });
  await newDocument(guild, { title: 'Long', content: words.join(' ') });
  expect(await titles(guild, `${words[0]} ${words.at(-1)}`)).toEqual(['Long']);
  expect(await titles(guild, words.at(-1).slice(3))).toEqual(['Long']);
});

test('ligatures that unfold into more parts than a passage holds are found as whole words', async () => {
  const guild = await service.guild();
  const ligatures = fc.sample(fc.integer({ min: 0xfd50, max: 0xfd8f }), { seed: 1, numRuns: 57_000 });
  const words = String.fromCodePoint(...ligatures).match(/.{21}/g);
  await guild.newTask({ description: words.slice(0, 2000).join(' ') });
  await newDocument(guild, { content: words.join(' ') });
  expect((await titles(guild, words[100])).sort()).toEqual(['Notes', 'Task']);
});
