import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

async function library() {
  const guild = await service.guild();
  const [topics, documents] = [`${guild.path}/topics`, `${guild.path}/documents`];
  return {
    ...guild,
    topics,
    documents,
    newTopic: (body = {}) => guild.owner.ok.post(topics, { name: 'Topic', project_id: 'default', ...body }),
    newDocument: (body = {}) =>
      guild.owner.ok.post(documents, { project_id: 'default', title: 'Title', content: 'Text', ...body }),
    read: ({ id }) => guild.owner.ok.get(`${documents}/${id}`),
    idsAt: async (path, by = guild.owner) => Object.values(await by.ok.get(path))[0].map(({ id }) => id),
  };
}

describe('topics', () => {
  test('are made, paged, filtered and renamed', async () => {
    const guild = await library();
    const { owner, topics } = guild;
    const project = await guild.newProject();
    const first = await guild.newTopic();
    const second = await guild.newTopic({ project_id: project.id, in_bin: true });
    expect(first).toEqual({ id: first.id, name: 'Topic', project_id: guild.project.id, in_bin: false });
    expect(Date.parse(second.delete_at) - Date.parse(service.now)).toBe(30 * 86_400_000);

    const page = await owner.ok.get(`${topics}?limit=1`);
    expect(page.topics).toEqual([first]);
    expect(await owner.ok.get(`${topics}?after_cursor=${page.next_cursor}`)).toEqual({ topics: [second] });
    expect(await guild.idsAt(`${topics}?project_id=${project.id}`)).toEqual([second.id]);
    expect(await guild.idsAt(`${topics}?project_id=nonsense`)).toEqual([]);
    expect(await guild.idsAt(`${topics}?in_bin=false`)).toEqual([first.id]);
    expect(await owner.ok.put(`${topics}/${first.id}`, { name: 'New' })).toEqual({ ...first, name: 'New' });
  });

  test('take their documents along when binned, restored, moved or deleted', async () => {
    const guild = await library();
    const project = await guild.newProject();
    const { id } = await guild.newTopic();
    const topic = `${guild.topics}/${id}`;
    const [inside, outside] = [await guild.newDocument({ topic_id: id }), await guild.newDocument()];
    const stream = await guild.owner.watch(guild);

    const { delete_at } = await guild.owner.ok.put(topic, { in_bin: true });
    expect(await guild.read(inside)).toMatchObject({ in_bin: true, delete_date: delete_at, version: 2 });
    await guild.owner.ok.put(topic, { in_bin: false, project_id: project.id });
    expect(await guild.read(inside)).toEqual({ ...inside, project_id: project.id, version: 3 });
    await guild.owner.ok.delete(topic);
    expect((await guild.owner.ok.get(guild.documents)).documents).toEqual([outside]);

    await stream.received(5);
    const update = ['topic.updated', 'document.updated'];
    expect(stream.types).toEqual([...update, ...update, 'topic.deleted']);
  });

  test('in the bin take no documents, and lose one that is restored alone', async () => {
    const guild = await library();
    const { id } = await guild.newTopic();
    const document = await guild.newDocument({ topic_id: id });
    await guild.owner.ok.put(`${guild.topics}/${id}`, { in_bin: true });
    expect(await guild.owner.post(guild.documents, document)).toBeRefused('VALIDATION_FAILED', 'topic_id');
    const restored = await guild.owner.ok.put(`${guild.documents}/${document.id}`, { in_bin: false });
    expect(restored).not.toHaveProperty('topic_id');
  });
});

describe('documents', () => {
  test('come back as they were sent, and can be put back unchanged by someone who only reads', async () => {
    const guild = await library();
    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Label' });
    const sent = {
      title: '手册 ?',
      content: "# It's\r\n\\ ? $1",
      topic_id: (await guild.newTopic()).id,
      label_ids: [label.id],
    };
    const document = await guild.newDocument(sent);
    expect(await guild.read(document)).toEqual({
      ...sent,
      id: document.id,
      project_id: guild.project.id,
      creator_name: 'Owner',
      version: 1,
      in_bin: false,
      is_public: false,
      creator_id: guild.owner.id,
      created_at: service.now,
      last_modified: service.now,
    });
    await guild.close();
    const viewer = await guild.member({ preset: 'viewer' });
    const path = `${guild.documents}/${document.id}`;
    expect(await viewer.ok.put(path, { ...document, project_id: 'default' })).toEqual(document);
    expect(await viewer.put(path, { title: 'Mine' })).toBeRefused('MISSING_PERMISSION');
    expect(await viewer.post(guild.documents, document)).toBeRefused('MISSING_PERMISSION');
  });

  test('are filtered by project, topic and label, and lose a label that is deleted', async () => {
    const guild = await library();
    const [project, topic] = [await guild.newProject(), await guild.newTopic()];
    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Label' });
    const a = await guild.newDocument({ project_id: project.id });
    const b = await guild.newDocument({ topic_id: topic.id });
    const c = await guild.newDocument({ label_ids: [label.id] });
    expect(await guild.idsAt(`${guild.documents}?project_id=${project.id}`)).toEqual([a.id]);
    expect(await guild.idsAt(`${guild.documents}?topic_id=${topic.id}`)).toEqual([b.id]);
    expect(await guild.idsAt(`${guild.documents}?label_id=${label.id}`)).toEqual([c.id]);
    expect(await guild.idsAt(`${guild.documents}?label_id=x&topic_id=`)).toEqual([]);
    await guild.owner.ok.delete(`${guild.path}/labels/${label.id}`);
    expect((await guild.read(c)).label_ids).toEqual([]);
  });

  test('let one of several racing edits of a version win', async () => {
    const guild = await library();
    const { id } = await guild.newDocument();
    await service.travel(1000);
    const answers = await race(5, (index) =>
      guild.owner.put(`${guild.documents}/${id}`, { content: `Edit ${index}`, expected_version: 1 }),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409, 409]);
    expect(await guild.read({ id })).toMatchObject({ version: 2, last_modified: service.now });
  });

  test("refuse another guild's or project's ids, a binned project, and text past the limits", async () => {
    const [guild, other] = [await library(), await library()];
    const [project, binned] = [await guild.newProject(), await guild.newProject()];
    await guild.owner.ok.put(`${guild.path}/projects/${binned.id}`, { in_bin: true });
    const label = await other.owner.ok.post(`${other.path}/labels`, { name: 'Label' });
    const document = await guild.newDocument({ content: 'x'.repeat(500_000) });
    for (const [change, code, field] of [
      [{ project_id: other.project.id }, 'UNKNOWN_REFERENCE', 'project_id'],
      [{ project_id: '' }, 'UNKNOWN_REFERENCE', 'project_id'],
      [{ project_id: binned.id }, 'PROJECT_IN_BIN'],
      [{ topic_id: (await other.newTopic()).id }, 'UNKNOWN_REFERENCE', 'topic_id'],
      [{ topic_id: (await guild.newTopic({ project_id: project.id })).id }, 'UNKNOWN_REFERENCE', 'topic_id'],
      [{ label_ids: [label.id] }, 'UNKNOWN_REFERENCE', 'label_ids'],
      [{ title: ' ' }, 'VALIDATION_FAILED', 'title'],
      [{ content: 'x'.repeat(500_001) }, 'VALIDATION_FAILED', 'content'],
    ]) {
      expect(await guild.owner.post(guild.documents, { ...document, content: '', ...change })).toBeRefused(
        code,
        field,
      );
      expect(await guild.owner.put(`${guild.documents}/${document.id}`, change)).toBeRefused(code, field);
    }
    expect((await guild.owner.ok.get(guild.documents)).documents).toEqual([document]);
  });

  test('moved to a personal project leave their topic and the sight of others', async () => {
    const guild = await library();
    const member = await guild.member();
    const personal = await guild.newProject({ is_personal: true });
    const { id } = await guild.newDocument({ topic_id: (await guild.newTopic()).id });
    const hiddenTopic = await guild.newTopic({ project_id: personal.id });
    const path = `${guild.documents}/${id}`;
    expect(await member.put(path, { project_id: personal.id })).toBeRefused('UNKNOWN_REFERENCE');
    const stream = await member.watch(
      guild,
      {},
      `subscription ($guildId: ID!, $after: String) {
      changes(guildId: $guildId, after: $after) { type document { title } topic { name } } }`,
    );

    expect(await guild.owner.ok.put(path, { project_id: personal.id })).not.toHaveProperty('topic_id');
    await guild.owner.ok.put(path, { title: 'Secret' });
    await guild.newTopic({ name: 'Open' });
    expect(await stream.received(2)).toEqual([
      { type: 'document.updated', document: null, topic: null },
      { type: 'topic.created', document: null, topic: { name: 'Open' } },
    ]);
    expect(await member.get(path)).toBeRefused('MISSING_PERMISSION');
    expect(await guild.idsAt(guild.documents, member)).toEqual([]);
    expect(await guild.idsAt(guild.topics, member)).not.toContain(hiddenTopic.id);
  });

  test('bring their content wherever a query asks for it, also once that is compiled', async () => {
    const guild = await library();
    await guild.newDocument();
    const query = `query ($id: ID!) { guild(id: $id) {
      documents { nodes { title } } ...Late
      search(query: "text") { document { title } } search(query: "text") { document { text: content } } } }
      fragment Late on Guild { documents { edges { node { ... on Document { content } } } } }`;
    for (let run = 0; run < 6; run++)
      expect((await guild.owner.ok.graphql(query, { id: guild.id })).guild).toEqual({
        documents: { nodes: [{ title: 'Title' }], edges: [{ node: { content: 'Text' } }] },
        search: [{ document: { title: 'Title', text: 'Text' } }],
      });
  });

  test('are linked to their topic, labels, creator and project in GraphQL', async () => {
    const guild = await library();
    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Label' });
    const { id } = await guild.newDocument({ topic_id: (await guild.newTopic()).id });
    const data = await guild.owner.ok.graphql(
      `mutation ($guildId: ID!, $id: ID!, $label: ID!) {
        documentUpdate(guildId: $guildId, id: $id, input: { addLabelIds: [$label] }) {
          labels { name } creator { name } topic { documents { totalCount } }
          project { topics { totalCount } documents { nodes { id } } } } }`,
      { guildId: guild.id, id, label: label.id },
    );
    expect(data.documentUpdate).toEqual({
      labels: [{ name: 'Label' }],
      creator: { name: 'Owner' },
      topic: { documents: { totalCount: 1 } },
      project: { topics: { totalCount: 1 }, documents: { nodes: [{ id }] } },
    });
  });
});

describe('a public document', () => {
  const published = async (id) =>
    (
      await service.anonymous.ok.graphql('query ($id: ID!) { publicDocument(id: $id) { title html } }', {
        id,
      })
    ).publicDocument;

  test('is rendered for anyone, with no raw HTML and no script links', async () => {
    const guild = await library();
    const content = '# Hi\n\n<script>alert(1)</script> [x](javascript:alert(1)) **bold**';
    const { id, public_url } = await guild.newDocument({ content, is_public: true });
    expect(public_url).toBe(`${service.url}/doc/${id}`);
    expect(await published(id)).toEqual({
      title: 'Title',
      html: '<h1 id="hi">Hi</h1>\n<p>&lt;script&gt;alert(1)&lt;/script&gt; [x](javascript:alert(1)) <strong>bold</strong></p>\n',
    });
    await guild.owner.ok.put(`${guild.documents}/${id}`, { content: '' });
    expect((await published(id)).html).toBe('');
  });

  test('is gone while it is private, binned or in a binned project', async () => {
    const guild = await library();
    const project = await guild.newProject();
    const { id } = await guild.newDocument({ project_id: project.id, is_public: true });
    for (const [path, field, hiding] of [
      [`${guild.documents}/${id}`, 'is_public', false],
      [`${guild.documents}/${id}`, 'in_bin', true],
      [`${guild.path}/projects/${project.id}`, 'in_bin', true],
    ]) {
      await guild.owner.ok.put(path, { [field]: hiding });
      expect(await published(id)).toBeNull();
      await guild.owner.ok.put(path, { [field]: !hiding });
      expect(await published(id)).not.toBeNull();
    }
    expect(await published('nonsense')).toBeNull();
  });
});
