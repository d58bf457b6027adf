import { randomUUID } from 'node:crypto';
import { findFolderPath, measureFolderHeight } from '../../src/domain/files/stored-files/folders.sql';
import { filesOf, formWith, PNG } from '../support/files';
import { useService } from '../support/service';

const service = useService({ plans: { free_storage_bytes: 1000, storage_bytes_per_seat: 500 } });

let guild, files, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
  files = filesOf(guild);
});

describe('folders and cloud files', () => {
  const pathOf = (folder) => `${guild.path}/files/folder/${folder.id}`;
  const list = (query = '') => owner.ok.get(`${guild.path}/files?${query}`);

  test('are made, renamed, moved and deleted, each as a change', async () => {
    const stream = await owner.watch(guild);
    const top = await files.newFolder({ name: 'Top' });
    const inner = await files.newFolder({ name: 'Inner', parent: top.id });
    const file = await files.inFolder(inner);
    expect([top.parent_id, inner.parent_id, file.folder_id]).toEqual([undefined, top.id, inner.id]);
    expect(await list()).toEqual({ folders: [top], files: [] });
    expect(await list(`folder_id=${inner.id}`)).toEqual({ folders: [], files: [file] });

    const renamed = await owner.ok.put(`${guild.path}/files/${file.id}`, { name: 'Überblick.txt' });
    expect(renamed).toEqual({ ...file, name: 'Überblick.txt' });
    const moved = await owner.ok.put(`${guild.path}/files/${file.id}`, { folder_id: null });
    const raised = await owner.ok.put(pathOf(inner), { ...inner, parent: null });
    expect(await list()).toEqual({ folders: [top, raised], files: [moved] });
    expect(await owner.ok.delete(pathOf(top))).toEqual(top);
    await owner.ok.delete(`${guild.path}/files/${file.id}`);
    expect(await list()).toEqual({ folders: [raised], files: [] });
    await stream.received(8);
    expect(stream.types.join(' ')).toBe(
      'folder.created folder.created file.created file.updated file.updated folder.updated folder.deleted file.deleted',
    );
  });

  test('change nothing when sent back as they were read', async () => {
    const folder = await files.newFolder({ parent_id: (await files.newFolder()).id });
    const file = await files.inFolder(folder);
    const stream = await owner.watch(guild);
    expect(await owner.ok.put(pathOf(folder), folder)).toEqual(folder);
    expect(await owner.ok.put(`${guild.path}/files/${file.id}`, file)).toEqual(file);
    await files.newTicket();
    expect(await stream.received(1)).toMatchObject([{ type: 'ticket.created' }]);
  });

  test('are paged as one list, folders first, without attachments', async () => {
    await files.onTask(await guild.newTask());
    const cloud = [await files.upload(), await files.upload(), await files.upload()];
    const folders = [await files.newFolder(), await files.newFolder(), await files.newFolder()];
    const seen = [];
    for (let page = await list('limit=2'); ; page = await list(`limit=2&after_cursor=${page.next_cursor}`)) {
      seen.push([...page.folders, ...page.files]);
      if (!page.next_cursor) break;
    }
    expect(seen).toEqual([folders.slice(0, 2), [folders[2], cloud[0]], cloud.slice(1)]);
    expect(await owner.get(`${guild.path}/files?after_cursor=x`)).toBeRefused(
      'VALIDATION_FAILED',
      'after_cursor',
    );
  });

  test('can be walked in GraphQL', async () => {
    const top = await files.newFolder({ name: 'Top' });
    const inner = await files.newFolder({ name: 'Inner', parent_id: top.id });
    const file = await files.inFolder(inner);
    const query = `query ($guild: ID!, $id: ID!) { guild(id: $guild) { folder(id: $id) {
      parent { name } contents { totalCount nodes { ... on File { id folder { name } } } } } } }`;
    expect((await owner.ok.graphql(query, { guild: guild.id, id: inner.id })).guild.folder).toEqual({
      parent: { name: 'Top' },
      contents: { totalCount: 1, nodes: [{ id: file.id, folder: { name: 'Inner' } }] },
    });
  });

  test('never form a cycle, also when two moves race', async () => {
    const [a, b] = [await files.newFolder(), await files.newFolder()];
    const child = await files.newFolder({ parent_id: a.id });
    for (const parent_id of [a.id, a.id.toUpperCase(), child.id])
      expect(await owner.put(pathOf(a), { parent_id })).toBeRefused('FOLDER_CYCLE', 'parent_id');
    const answers = await Promise.all([
      owner.put(pathOf(a), { parent_id: b.id }),
      owner.put(pathOf(b), { parent_id: a.id }),
    ]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
  });

  test('nest 50 deep and no deeper, by creating or by moving', async () => {
    const chain = [];
    while (chain.length < 50) chain.push(await files.newFolder({ parent_id: chain.at(-1)?.id }));
    const tooDeep = await owner.post(`${guild.path}/files`, { name: 'Deep', parent_id: chain[49].id });
    expect(tooDeep).toBeRefused('VALIDATION_FAILED', 'parent_id');
    const pair = await files.newFolder();
    await files.newFolder({ parent_id: pair.id });
    expect(await owner.put(pathOf(pair), { parent_id: chain[48].id })).toBeRefused(
      'VALIDATION_FAILED',
      'parent_id',
    );
    await owner.ok.put(pathOf(pair), { parent_id: chain[47].id });

    await files.inFolder(chain[49]);
    await owner.ok.delete(pathOf(chain[0]));
    expect((await files.usage()).total_bytes).toBe(0);
  });

  test("treat another guild's folder as an unknown one", async () => {
    const foreign = await filesOf(await service.guild()).newFolder();
    const [folder, file] = [await files.newFolder(), await files.upload()];
    const attempts = async (id) =>
      [
        await owner.post(`${guild.path}/files`, { name: 'New', parent_id: id }),
        await owner.put(pathOf(folder), { parent_id: id }),
        await owner.put(`${guild.path}/files/${file.id}`, { folder_id: id }),
        await owner.post(`${guild.path}/files/upload?folder_id=${id}`, formWith()),
        await owner.get(`${guild.path}/files?folder_id=${id}`),
      ].map(({ body }) => body);
    const answers = await attempts(foreign.id);
    expect(answers.map(({ code }) => code)).toEqual([...Array(4).fill('UNKNOWN_REFERENCE'), 'NOT_FOUND']);
    expect(await attempts(randomUUID())).toEqual(answers);
    expect(await attempts('nonsense')).toEqual(answers);
    const { db } = service.services;
    expect(await findFolderPath(db, guild.id, foreign.id)).toEqual([]);
    expect(await measureFolderHeight(db, guild.id, foreign.id)).toEqual([{ levels: 0 }]);
  });

  test.each([' ', 'a/b', 'a\\b', 'a\nb', 'n'.repeat(256)])('refuse the file name %j', async (name) => {
    const { id } = await files.upload();
    expect(await owner.put(`${guild.path}/files/${id}`, { name })).toBeRefused('VALIDATION_FAILED', 'name');
  });
});

describe('tickets', () => {
  const ticketsOf = (projectId) => `${guild.path}/projects/${projectId}/tickets`;

  test('are made, changed in part, filtered and deleted', async () => {
    const ticket = await files.newTicket('default', {
      description: 'Details',
      reporter_email: 'Me@Example.com',
    });
    expect(ticket).toMatchObject({ status: 'open', reporter_email: 'me@example.com', attachments: [] });
    const path = `${ticketsOf('default')}/${ticket.id}`;
    const attachment = await files.onTicket(ticket);
    expect(await owner.ok.get(attachment.url)).toBe('Hello');
    const other = await files.newTicket();

    const changed = await owner.ok.put(path, { status: 'Closed', reporter_email: null });
    expect(changed).toEqual({
      ...ticket,
      status: 'closed',
      reporter_email: undefined,
      attachments: [attachment],
    });
    expect(await owner.ok.put(path, changed)).toEqual(changed);
    expect(await owner.ok.get(`${ticketsOf('default')}?status=open`)).toEqual({ tickets: [other] });
    expect(
      JSON.stringify(await service.sql('select * from changes where guild_id = $1', [guild.id])),
    ).not.toContain('me@');

    await owner.ok.delete(path);
    expect(await owner.get(path)).toBeRefused('NOT_FOUND');
    expect(await owner.get(attachment.url)).toBeRefused('NOT_FOUND');
  });

  test('refuse bad fields, another project in the path and a binned project', async () => {
    for (const bad of [{ title: '' }, { status: 'done' }, { reporter_email: 'nobody' }]) {
      const answer = await owner.post(ticketsOf('default'), { title: 'Ticket', ...bad });
      expect(answer).toBeRefused('VALIDATION_FAILED', Object.keys(bad)[0]);
    }
    const [project, ticket] = [await guild.newProject(), await files.newTicket()];
    for (const method of ['get', 'delete'])
      expect(await owner[method](`${ticketsOf(project.id)}/${ticket.id}`)).toBeRefused('NOT_FOUND');
    await owner.ok.put(`${guild.path}/projects/${project.id}`, { in_bin: true });
    expect(await owner.post(ticketsOf(project.id), { title: 'Late' })).toBeRefused('PROJECT_IN_BIN');
  });

  test('are seen only in the projects where the caller manages them', async () => {
    const project = await guild.newProject();
    await guild.close();
    const agent = await guild.member({ permissions: ['MANAGE_TICKETS'], projectId: project.id });
    const stream = await agent.watch(guild);
    const hidden = await files.onTicket(await files.newTicket());
    const ticket = await files.newTicket(project.id);
    await filesOf(guild, agent).onTicket(ticket);

    const query = 'query ($id: ID!) { guild(id: $id) { tickets { nodes { id } } } }';
    expect((await agent.ok.graphql(query, { id: guild.id })).guild.tickets.nodes).toEqual([
      { id: ticket.id },
    ]);
    expect((await agent.ok.get(ticketsOf(project.id))).tickets).toHaveLength(1);
    expect(await agent.get(hidden.url)).toBeRefused('MISSING_PERMISSION');
    expect(await stream.received(2)).toMatchObject([
      { entityId: ticket.id },
      { type: 'ticket_attachment.created' },
    ]);
  });
});

describe('storage', () => {
  const cleanUp = (by, items) => by.post(`${guild.path}/storage-usage/cleanup`, { items });

  async function oneOfEach() {
    const task = await guild.newTask();
    const domain = await files.newDomain();
    return {
      task,
      domain,
      items: [
        { source: 'cloud_file', id: (await files.upload('1')).id },
        { source: 'task_attachment', id: (await files.onTask(task, '12')).id },
        { source: 'ticket_attachment', id: (await files.onTicket(await files.newTicket(), '1234')).id },
        { source: 'page_asset', id: (await files.asLogo(domain)).id },
        { source: 'document_image', id: (await files.inDocument()).id },
      ],
    };
  }

  test('is broken down as far as the caller may see, and the rest only summed', async () => {
    await filesOf(await service.guild()).upload('Another guild');
    const { items } = await oneOfEach();
    const larger = await files.upload('123', 'larger.txt');
    const member = await guild.member();
    const personal = await guild.newProject({ is_personal: true }, member);
    await filesOf(guild, member).onTask(await guild.newTask({ project_id: personal.id }, member), '12345678');
    const total_bytes = 18 + 2 * PNG.length;
    const summary = ({ sources, ...sums }) => ({
      ...sums,
      sources: sources.map(({ bytes, count, items }) => [bytes, count, items.length]),
    });

    const owners = await files.usage();
    expect(summary(owners)).toEqual({
      total_bytes,
      limit_bytes: 2000,
      restricted_bytes: 8,
      sources: [
        [4, 2, 2],
        [2, 1, 1],
        [4, 1, 1],
        [PNG.length, 1, 1],
        [PNG.length, 1, 1],
      ],
    });
    expect(owners.sources.map(({ source }) => source)).toEqual(items.map(({ source }) => source));
    expect(owners.sources[0].items[0]).toEqual({ id: larger.id, name: 'larger.txt', size: 3 });
    expect(summary(await filesOf(guild, member).usage())).toMatchObject({
      restricted_bytes: 4 + PNG.length,
      sources: [
        [4, 2, 2],
        [10, 2, 2],
        [0, 0, 0],
        [0, 0, 0],
        [PNG.length, 1, 1],
      ],
    });
    await guild.close();
    expect((await filesOf(guild, await guild.member()).usage()).restricted_bytes).toBe(total_bytes);
    expect((await owner.ok.get(`${guild.path}/limits`)).storage_bytes_used).toBe(total_bytes);
  });

  test('is cleaned up in every source, which then no longer names the files', async () => {
    const { items, task, domain } = await oneOfEach();
    const { body } = await cleanUp(owner, [...items, items[0]]);
    expect(body).toEqual({ deleted: items, failed: [], freed_bytes: 7 + 2 * PNG.length });
    expect((await files.usage()).total_bytes).toBe(0);
    expect((await owner.ok.get(`${guild.tasks}/${task.id}`)).attachments).toEqual([]);
    expect(await owner.ok.get(`${files.domains}/${domain.id}`)).not.toHaveProperty('logo_url');
  });

  test('is cleaned up in part where the caller may not delete everything', async () => {
    const { items } = await oneOfEach();
    const foreign = await filesOf(await service.guild()).upload();
    const unknown = [foreign.id, items[1].id, 'nonsense'].map((id) => ({ source: 'cloud_file', id }));
    const { body } = await cleanUp(await guild.member(), [...unknown, ...items]);
    expect(body).toEqual({
      deleted: [items[0], items[1], items[4]],
      failed: [
        ...unknown.map((item) => ({ ...item, code: 'NOT_FOUND' })),
        ...items.slice(2, 4).map((item) => ({ ...item, code: 'MISSING_PERMISSION' })),
      ],
      freed_bytes: 3 + PNG.length,
    });
    expect((await files.usage()).total_bytes).toBe(4 + PNG.length);
    expect(await cleanUp(owner, [{ source: 'disk', id: 'x' }])).toBeRefused(
      'VALIDATION_FAILED',
      'items.0.source',
    );
    expect(await cleanUp(owner, Array(501).fill(items[2]))).toBeRefused('VALIDATION_FAILED', 'items');
  });
});
