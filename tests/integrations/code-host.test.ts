import { once } from 'node:events';
import { request } from 'node:http';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const service = useService();

let guild;
beforeEach(async () => (guild = await service.guild()));

describe("a code host's push", () => {
  const newKey = async () => (await guild.owner.ok.post(`${guild.path}/code-host-key`)).url;
  const commit = (id, message) => ({
    id,
    message,
    url: `https://code.example/commit/${id}`,
    author: { name: 'Author', email: 'author@example.com' },
    added: [],
  });
  const notesOn = async (task) =>
    (await guild.owner.ok.get(`${guild.tasksOf(task.project_id)}/${task.id}`)).history.filter(
      ({ type }) => type === 'task.committed',
    );

  test('that says "Fixes #1" finishes the task once, on the default branch, if the guild wants that', async () => {
    const url = await newKey();
    const tasks = [await guild.newTask({ subtasks: ['Step'] }), await guild.newTask(), await guild.newTask()];
    const statuses = async () =>
      (await guild.owner.ok.get(`${guild.path}/tasks`)).tasks.map(({ status }) => status);
    const push = (branch) =>
      service.anonymous.ok.post(url, {
        ref: `refs/heads/${branch}`,
        repository: { default_branch: 'main' },
        commits: [commit('a1', 'Fixes #1, prefixes #2\n\nCloses: #3')],
      });
    await push('main');
    await guild.owner.ok.put(guild.path, { finish_tasks_on_push: true });
    await push('draft');
    expect(await statuses()).toEqual([0, 0, 0]);
    await push('main');
    expect(await statuses()).toEqual([2, 0, 2]);
    const reopened = await guild.owner.ok.put(`${guild.tasks}/${tasks[0].id}`, { status: 0 });
    await push('main');
    expect([await statuses(), reopened.subtasks]).toEqual([[0, 0, 2], tasks[0].subtasks]);
  });

  test.each([
    ['GitHub', (commits) => ({ ref: 'refs/heads/main', commits, head_commit: commits.at(-1) })],
    ["GitHub's form", (commits) => new URLSearchParams({ payload: JSON.stringify({ commits }) })],
    ['GitLab', (commits) => ({ object_kind: 'push', project_id: 15, total_commits_count: 2, commits })],
  ])('from %s notes each commit once in each task that it names', async (_, event) => {
    const [url, one, two] = [await newKey(), await guild.newTask(), await guild.newTask()];
    const stream = await guild.owner.watch(guild);
    const commits = [
      commit('a1', 'Fix #1 (#1)\n\nSee also #2, #99.'),
      commit('b2', 'Not other/repo#1, &#1;, #1a or #10000000001'),
    ];
    const answers = await race(3, () => service.anonymous.ok.post(url, event(commits)));
    expect(answers.map(({ noted }) => noted).sort()).toEqual([0, 0, 2]);
    expect((await notesOn(one)).map(({ changes }) => changes)).toMatchObject([
      {
        commit: { to: 'a1' },
        message: { to: 'Fix #1 (#1)' },
        url: { to: commits[0].url },
        author: { to: 'Author' },
      },
    ]);
    expect((await stream.received(2)).map(({ task }) => task.id)).toEqual([one.id, two.id]);
  });

  test("reaches no personal project and no other guild's task, and keeps no link that is not a web link", async () => {
    const personal = await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id });
    const shared = await guild.newTask();
    const other = await service.guild();
    await race(3, () => other.newTask());
    const commits = [{ ...commit('a1', '#1 #2 #3'), url: 'javascript:alert(1)' }];
    expect(await service.anonymous.ok.post(await newKey(), { commits })).toEqual({ noted: 1 });
    expect(await notesOn(personal)).toEqual([]);
    expect((await notesOn(shared))[0].changes).not.toHaveProperty('url');
  });

  const MB = 1024 * 1024;
  const files = (count) => Array.from({ length: count }, (_, index) => `src/[a] "b" \\ é/${index}.ts`);

  test.each([
    ['file names', { modified: files(400) }, (push) => push],
    ['messages', { message: 'Ünder ["way"] '.repeat(650) }, (push) => push],
    [
      'a form',
      { added: files(60) },
      (push) => new URLSearchParams({ a: 'b', payload: JSON.stringify(push) }),
    ],
  ])('is taken with 2,048 commits and megabytes of %s', async (_, bulk, wrap) => {
    const [url, task] = [await newKey(), await guild.newTask()];
    const commits = Array.from({ length: 2047 }, (_, index) => ({ ...commit(`c${index}`, 'Work'), ...bulk }));
    commits.push(commit('last', 'Fix #1: 100% of "a+b" & [é] \\'));
    expect(await service.anonymous.ok.post(url, wrap({ commits }))).toEqual({ noted: 1 });
    expect(await notesOn(task)).toMatchObject([{ changes: { message: { to: commits[2047].message } } }]);
  });

  /** Announces a body and sends none of it. */
  async function statusUnread(url, bytes) {
    const headers = { 'content-type': 'application/json', 'content-length': bytes };
    const sent = request(url, { method: 'POST', headers });
    sent.flushHeaders();
    const [{ statusCode }] = await once(sent, 'response');
    sent.destroy();
    return statusCode;
  }

  test('is refused unread if it is large and has no valid key, or is over 25 MB', async () => {
    const url = await newKey();
    expect(await statusUnread(`${url}x`, 20 * MB)).toBe(404);
    expect(await statusUnread(url, 25 * MB + 1)).toBe(413);
  });

  test('that is large is refused if it is broken, or holds more values or names more tasks than are taken', async () => {
    const url = await newKey();
    const padding = 'x'.repeat(2 * MB);
    for (const [body, field] of [
      [`{"padding": "${padding}", "commits": [`, 'body'],
      [{ padding, commits: Array(200_001).fill(0) }, 'body'],
      [{ padding, commits: Array(2049).fill(commit('a1', '')) }, 'commits'],
      [{ padding, commits: [{ id: 'a1', message: ['#1'] }] }, 'commits.0.message'],
      [
        { commits: [commit('a1', Array.from({ length: 400_000 }, (_, index) => `#${index}`).join())] },
        'commits',
      ],
    ])
      expect(await service.anonymous.post(url, body)).toBeRefused('VALIDATION_FAILED', field);
  });

  test('acknowledges a ping, names what is wrong with a bad event, and needs the present key', async () => {
    const [old, url] = [await newKey(), await newKey()];
    const ping = { zen: 'Keep it simple.', hook_id: 1 };
    expect(url).toContain((await guild.owner.ok.get(guild.path)).code_host_key);
    expect(await service.anonymous.ok.post(url, ping)).toEqual({ noted: 0 });
    expect(await service.anonymous.post(url, { commits: [{ id: 'a1' }] })).toBeRefused(
      'VALIDATION_FAILED',
      'commits.0.message',
    );
    expect(await service.anonymous.post(url, new URLSearchParams({ payload: '{' }))).toBeRefused(
      'VALIDATION_FAILED',
      'payload',
    );
    expect(await service.anonymous.post(old, ping)).toBeRefused('NOT_FOUND');
    await guild.owner.ok.delete(`${guild.path}/code-host-key`);
    expect(await service.anonymous.post(url, ping)).toBeRefused('NOT_FOUND');
  });
});
