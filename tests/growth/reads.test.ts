import { useService } from '../support/service';

const service = useService();

/** The rows that the database returns while `work` runs, outside transactions. */
async function rowsRead(work) {
  // Jobs read a new document too, for its mentions.
  await service.settle();
  const send = jest.spyOn(service.services.db, 'send');
  const answer = await work();
  const results = await Promise.all(send.mock.results.map(({ value }) => value));
  const texts = send.mock.calls.map(([query]) => query.text ?? query);
  send.mockRestore();
  return { answer, texts, rows: results.flatMap(({ rows }) => rows) };
}

describe('long documents', () => {
  const content = 'word '.repeat(100_000);
  let guild;
  const ask = (selection, fragments = '') =>
    rowsRead(() => guild.owner.graphql(`{ guild(id: "${guild.id}") { ${selection} } } ${fragments}`));

  beforeAll(async () => {
    guild = await service.guild();
    const { id } = await guild.owner.ok.post(`${guild.path}/topics`, {
      name: 'Topic',
      project_id: 'default',
    });
    for (const title of ['One', 'Two'])
      await guild.owner.ok.post(`${guild.path}/documents`, {
        project_id: 'default',
        topic_id: id,
        title,
        content,
      });
  });

  test.each([
    'documents { nodes { FIELDS } }',
    'project(id: "default") { documents { edges { node { FIELDS } } } }',
    'topics { nodes { documents { nodes { FIELDS } } } }',
    'changes { nodes { document { FIELDS } } }',
    'search(query: "word") { document { FIELDS } }',
  ])('%s reads their content only if it is selected', async (selection) => {
    const without = await ask(selection.replace('FIELDS', 'title version labelIds createdAt'));
    expect(JSON.stringify(without.answer.data)).toContain(
      `{"title":"Two","version":1,"labelIds":[],"createdAt":"${service.now}"}`,
    );
    expect(without.rows.filter((row) => typeof row.content === 'string')).toHaveLength(0);

    const { answer } = await ask(
      selection.replace('FIELDS', '...Text'),
      'fragment Text on Document { text: content }',
    );
    expect(JSON.stringify(answer.data).split(content)).toHaveLength(3);
  });

  test('content that is asked for in a second mention of the field is read', async () => {
    const { answer } = await ask('documents { nodes { title } } documents { nodes { content } }');
    expect(answer.data.guild.documents.nodes[0].content).toHaveLength(content.length);
  });

  test('aliases that repeat them are refused, and have each read once', async () => {
    const aliases = Array.from({ length: 300 }, (_, n) => `a${n}: documents(first: 2) { nodes { content } }`);
    const { answer, rows } = await ask(aliases.join(' '));
    expect(answer.errors[0].extensions.code).toBe('VALIDATION_FAILED');
    expect(rows.filter((row) => typeof row.content === 'string')).toHaveLength(2);
  });
});

test.each([
  ['tables of empty cells', `${'|a'.repeat(256)}\n${'|-'.repeat(256)}\n${'a\n'.repeat(255)}\n`.repeat(300)],
  ['a long address used often', `[a]: /${'x'.repeat(10_000)}\n\n${'[a] '.repeat(1000)}`],
])('a public document with %s is shown as text', async (_, markdown) => {
  const guild = await service.guild();
  const document = {
    project_id: 'default',
    title: 'Costly',
    is_public: true,
    content: `<b>&\n\n${markdown}`,
  };
  const { id } = await guild.owner.ok.post(`${guild.path}/documents`, document);
  const { publicDocument } = await service.anonymous.ok.graphql(`{ publicDocument(id: "${id}") { html } }`);
  expect(publicDocument.html).toBe(`<pre>&lt;b>&amp;\n\n${markdown}</pre>\n`);
});

describe('a filter by words', () => {
  let guild;
  // Pages of one are looked for among the next 40 tasks.
  const page = (q, after) =>
    rowsRead(async () => {
      const query = `query ($id: ID!, $q: String, $after: String) { guild(id: $id) {
        tasks(filter: { text: $q }, first: 1, after: $after) { nodes { number } pageInfo { endCursor } } } }`;
      return (await guild.owner.ok.graphql(query, { id: guild.id, q, after })).guild.tasks;
    });
  const readsEveryHit = ({ texts }) => texts.some((text) => text.includes('search_entries_with'));

  beforeAll(async () => {
    guild = await service.guild();
    for (let number = 1; number <= 90; number++)
      await guild.newTask({
        text: [number % 2 ? 'odd' : 'even', number > 45 && 'late', `n${number}x`].join(' '),
      });
  });

  test('fills its page from the next tasks when they are common', async () => {
    const first = await page('eve');
    const second = await page('eve', first.answer.pageInfo.endCursor);
    expect([first, second].map(({ answer }) => answer.nodes)).toEqual([[{ number: 2 }], [{ number: 4 }]]);
    expect([first, second].map(readsEveryHit)).toEqual([false, false]);
  });

  test.each([
    ['rare', 'odd n77x', [{ number: 77 }]],
    ['common only further on', 'late', [{ number: 46 }]],
    ['in no task', 'odd even', []],
    ['no words at all', '!!', []],
  ])('goes by the index when they are %s', async (_, q, nodes) => {
    const found = await page(q);
    expect([found.answer.nodes, readsEveryHit(found)]).toEqual([nodes, true]);
  });
});
