import { readFileSync } from 'node:fs';
import { MINUTE } from '../../src/platform/clock';
import { filesOf, formWith, PNG } from '../support/files';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

let guild, owner, document, path;
beforeEach(async () => {
  ({ owner } = guild = await service.guild());
  document = await owner.ok.post(`${guild.path}/documents`, {
    project_id: 'default',
    title: 'Title',
    content: 'First',
  });
  path = `${guild.path}/documents/${document.id}`;
});

describe('revisions', () => {
  const listed = async () => (await owner.ok.get(`${path}/revisions`)).revisions;
  async function texts() {
    const selection = `document(id: "${document.id}") { revisions { content } }`;
    const { revisions } = (await owner.ok.graphql(`{ guild(id: "${guild.id}") { ${selection} } }`)).guild
      .document;
    return revisions.map(({ content }) => content);
  }
  function save(content, afterMs = 0, by = owner) {
    service.clock.time += afterMs;
    return by.ok.put(path, { content });
  }

  test("one author's saves within ten minutes are one", async () => {
    const other = await guild.member({ preset: 'admin', name: 'Ada' });
    await save('Second', 6 * MINUTE);
    await save('Third', 6 * MINUTE);
    await save('Fourth', 0, other);
    await owner.ok.put(path, { is_public: true });
    expect(await texts()).toEqual(['Fourth', 'Third', 'Second']);
    const [newest] = await listed();
    expect(await owner.ok.get(`${path}/revisions/${newest.id}`)).toEqual({
      ...{ id: newest.id, version: 4, title: 'Title', size: 6, content: 'Fourth' },
      ...{ author_id: other.id, author_name: 'Ada', saved_at: service.now },
    });
  });

  test('two who type at once have one each for ten minutes, and what the other deletes is kept', async () => {
    const ada = await guild.member({ preset: 'admin' });
    service.clock.time += 10 * MINUTE;
    for (let n = 1; n <= 6; n++) await save(`Text ${n}`, MINUTE, n % 2 ? owner : ada);
    expect(await texts()).toEqual(['Text 6', 'Text 5', 'First']);
    await save('', 0, ada);
    await save('!');
    expect(await texts()).toEqual(['!', '', 'Text 5', 'First']);

    await ada.ok.post(`${path}/revisions/${(await listed()).at(-1).id}/restore`);
    await save('First again');
    expect(await texts()).toEqual(['First again', 'First', '!', '', 'Text 5', 'First']);
  });

  test('restoring one loses nothing, even at once', async () => {
    await save('Second', 11 * MINUTE);
    await owner.ok.put(path, { title: 'Renamed' });
    const restore = `${path}/revisions/${(await listed())[1].id}/restore`;
    expect(await owner.post(restore, { expected_version: 1 })).toBeRefused('VERSION_CONFLICT');
    await race(2, () => owner.ok.post(restore));
    expect(await owner.ok.get(path)).toMatchObject({ title: 'Title', content: 'First', version: 4 });
    expect(await texts()).toEqual(['First', 'Second', 'First']);
  });

  test("another document's is not found, and the newest 100 are kept", async () => {
    const [first] = await listed();
    const other = await owner.ok.post(`${guild.path}/documents`, {
      project_id: 'default',
      title: 'Other',
      content: '',
    });
    expect(await owner.post(`${guild.path}/documents/${other.id}/revisions/${first.id}/restore`)).toBeRefused(
      'NOT_FOUND',
    );
    for (let n = 1; n <= 101; n++) await save(`Text ${n}`, 10 * MINUTE);
    const kept = await texts();
    expect([kept.length, kept[0], kept.at(-1)]).toEqual([100, 'Text 101', 'Text 2']);
  });

  test('a document from before they were kept has its text as the first', async () => {
    const migration = readFileSync('migrations/20261229035353-inbox-webhooks-and-revisions.sql', 'utf8');
    await service.sql(
      `delete from document_revisions; ${migration.slice(migration.indexOf('insert into document_revisions'))}`,
    );
    await save('Second');
    expect(await texts()).toEqual(['Second', 'First']);
    expect((await listed())[1].author_id).toBe(owner.id);
  });
});

describe('an image', () => {
  const upload = (...file) =>
    owner.post(`${service.url}/cdn/documents/images/${guild.id}/${document.id}`, formWith(...file));

  test('is shown to anyone exactly while its document is public', async () => {
    const { url } = (await upload(PNG, 'plan.png', 'text/html')).body;
    await guild.close();
    const [member, stranger] = [await guild.member(), await service.user()];
    const statuses = () =>
      Promise.all(
        [service.anonymous, stranger, member, owner].map(async (user) => (await user.get(url)).status),
      );
    expect(await statuses()).toEqual([404, 403, 403, 200]);

    await owner.ok.put(path, { is_public: true });
    expect(await statuses()).toEqual([200, 200, 200, 200]);
    const { headers, bytes } = await service.anonymous.get(url);
    expect([bytes, headers.get('content-type'), headers.get('cache-control')]).toEqual([
      PNG,
      'image/png',
      'private, no-cache',
    ]);
    await owner.ok.put(path, { in_bin: true });
    const revalidated = await service.anonymous.get(url, undefined, { 'if-none-match': headers.get('etag') });
    expect(revalidated.status).toBe(404);
  });

  test('is not opened by the address of another document that is public', async () => {
    const { url } = (await upload(PNG)).body;
    const open = await owner.ok.post(`${guild.path}/documents`, {
      project_id: 'default',
      title: 'Open',
      content: '',
      is_public: true,
    });
    expect(await service.anonymous.get(url.replace(document.id, open.id))).toBeRefused('NOT_FOUND');
  });

  test('must be one by its bytes, counts as storage, and goes with its document', async () => {
    expect(await upload('<svg onload="alert(1)"/>', 'x.png', 'image/png')).toBeRefused(
      'UNSUPPORTED_MEDIA_TYPE',
    );
    const name = `${'é'.repeat(251)}.png`;
    const { id } = (await upload(PNG, name)).body;
    expect((await owner.ok.get(`${path}/images`)).images).toMatchObject([{ id, name }]);
    expect((await filesOf(guild).usage()).sources).toContainEqual(
      expect.objectContaining({ source: 'document_image', bytes: PNG.length }),
    );
    await owner.ok.delete(path);
    expect((await filesOf(guild).usage()).total_bytes).toBe(0);
  });
});
