import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { readPlans } from '../../src/platform/plans';
import { filesOf } from '../support/files';
import { useService } from '../support/service';
import { race } from '../support/waiting';

const plans = {
  free_projects: 2,
  projects_per_seat: 1,
  free_topics: 1,
  topics_per_seat: 2,
  free_labels: 3,
  labels_per_seat: 1,
  free_milestones: 0,
  milestones_per_seat: 3,
  free_task_assignees: 1,
  task_assignees_per_seat: 1,
  free_labels_per_object: 2,
  free_event_invitees: 5,
  event_invites_per_seat: 6,
  free_storage_bytes: 5e9,
  storage_bytes_per_seat: 1e9,
  default_seat: 'none',
};

const service = useService({ plans });

async function guildWith(settings) {
  const guild = await service.guild();
  await guild.owner.ok.put(guild.path, settings);
  return guild;
}

const newLabel = async (guild, name) => (await guild.owner.ok.post(`${guild.path}/labels`, { name })).id;
const limitsOf = (guild, query = '') => guild.owner.ok.get(`${guild.path}/limits${query}`);

describe('settings', () => {
  test('start at their defaults, and can be put back whole by any member', async () => {
    const guild = await service.guild();
    const member = await guild.member();
    const settings = await member.ok.get(guild.path);
    expect(settings).toEqual({
      id: guild.id,
      name: guild.name,
      owner_id: guild.owner.id,
      language: 'en',
      timezone: 'UTC',
      dateformat: 'yyyy-MM-dd',
      week_start_day: 'monday',
      log_level: 0,
      default_assignee: 0,
      private_messages_enabled: true,
      private_responses: false,
      auto_labeling_enabled: false,
      auto_priority: false,
      error_reporting: false,
      finish_tasks_on_push: false,
      user_languages: false,
      user_timezones: false,
    });
    expect(await member.ok.put(guild.path, settings)).toEqual(settings);
  });

  test('are stored in their usual spelling, and streamed', async () => {
    const guild = await service.guild();
    const stream = await guild.owner.watch(guild);
    const sent = {
      language: 'pt_br',
      timezone: 'europe/berlin',
      week_start_day: 'SUNDAY',
      task_cleanup_policy: 7,
    };
    await guild.owner.ok.put(guild.path, sent);
    expect(await guild.owner.ok.get(guild.path)).toMatchObject({
      language: 'pt-BR',
      timezone: 'Europe/Berlin',
      week_start_day: 'sunday',
      task_cleanup_policy: 7,
    });
    expect(await guild.owner.ok.put(guild.path, { task_cleanup_policy: 0 })).not.toHaveProperty(
      'task_cleanup_policy',
    );
    expect(await stream.received(2)).toMatchObject([{ type: 'guild.updated' }, { type: 'guild.updated' }]);
  });

  test('refuse a bad value by its name, and keep the rest of that request out', async () => {
    const guild = await service.guild();
    const bad = {
      language: 'klingon!',
      timezone: 'Mars/Olympus',
      dateformat: 'DD-YY',
      week_start_day: 'someday',
      default_assignee: 3,
      log_level: -1,
      task_cleanup_policy: -1,
      logging_webhook_url: 'not a URL',
      code_host_key: 'chosen',
      name: ' ',
    };
    for (const [field, value] of Object.entries(bad)) {
      const answer = await guild.owner.put(guild.path, { auto_priority: true, [field]: value });
      expect(answer).toBeRefused('VALIDATION_FAILED', field);
    }
    expect((await guild.owner.ok.get(guild.path)).auto_priority).toBe(false);
  });

  test('list time zones under their present names, each of which is accepted', async () => {
    const guild = await service.guild();
    const { timezones } = await guild.owner.ok.get(`${guild.path}/timezones`);
    const sample = ['UTC', 'Europe/Berlin', 'Europe/Kyiv', 'Asia/Kolkata', 'America/Argentina/Buenos_Aires'];
    expect(timezones).toEqual(expect.arrayContaining(sample));
    for (const timezone of [...sample, 'US/Pacific'])
      expect(await guild.owner.ok.put(guild.path, { timezone })).toMatchObject({ timezone });
  });

  test("a time without an offset is in the guild's zone, or under user_timezones the member's", async () => {
    const guild = await guildWith({ timezone: 'Europe/Berlin' });
    await guild.owner.ok.put(`${guild.path}/members/${guild.owner.id}`, { timezone: 'Asia/Tokyo' });
    const deadline = async () => (await guild.newTask({ deadline: '2027-03-04 12:00' })).deadline;
    expect(await deadline()).toBe('2027-03-04T11:00:00.000Z');
    await guild.owner.ok.put(guild.path, { user_timezones: true });
    expect(await deadline()).toBe('2027-03-04T03:00:00.000Z');
  });

  test('a new zone moves the moment at which a plain date falls due', async () => {
    const guild = await service.guild();
    await guild.newTask({ deadline: service.now.slice(0, 10) });
    const overdue = async () => {
      const query = 'query ($id: ID!) { guild(id: $id) { tasks(filter: { overdue: true }) { totalCount } } }';
      return (await guild.owner.ok.graphql(query, { id: guild.id })).guild.tasks.totalCount;
    };
    expect(await overdue()).toBe(0);
    await guild.owner.ok.put(guild.path, { timezone: 'Pacific/Kiritimati' });
    expect(await overdue()).toBe(1);
  });

  test('default_assignee fills in a task that came with no assignee field', async () => {
    const guild = await service.guild();
    const member = await guild.member();
    const project = await guild.newProject({ manager: guild.owner.id });
    const assigned = async (body) => (await guild.newTask(body, member)).assigned_user_ids;
    expect(await assigned({})).toEqual([]);
    await guild.owner.ok.put(guild.path, { default_assignee: 1 });
    expect(await assigned({})).toEqual([member.id]);
    expect(await assigned({ assigned_user_ids: [] })).toEqual([]);
    await guild.owner.ok.put(guild.path, { default_assignee: 2 });
    expect(await assigned({ project_id: project.id })).toEqual([guild.owner.id]);
    expect(await assigned({})).toEqual([]);
  });

  test('auto_labeling_enabled adds the labels that a new task names as words, within the quota', async () => {
    const guild = await service.guild();
    const [bug, phrase, chinese] = [
      await newLabel(guild, 'Bug'),
      await newLabel(guild, 'C++ port'),
      await newLabel(guild, '问题'),
    ];
    const labelled = async (body) => (await guild.newTask(body)).label_ids;
    expect(await labelled({ text: 'A bug' })).toEqual([]);
    await guild.owner.ok.put(guild.path, { auto_labeling_enabled: true });
    expect(await labelled({ text: 'BUG: crash', description: 'In the c++  port.' })).toEqual([bug, phrase]);
    expect(await labelled({ text: '这个问题很严重' })).toEqual([chinese]);
    expect(await labelled({ text: 'Debugging the C port' })).toEqual([]);
    expect(await labelled({ text: 'A bug', label_ids: [phrase] })).toEqual([phrase]);
    expect(await labelled({ text: 'Bug, C++ port, 问题' })).toHaveLength(2);
  });

  test('auto_priority reads keywords in a task that came without a priority', async () => {
    const guild = await service.guild();
    const priority = async (text, more) => (await guild.newTask({ text, ...more })).priority;
    expect(await priority('Urgent')).toBe(1);
    await guild.owner.ok.put(guild.path, { auto_priority: true });
    const expected = { 'Fix it ASAP!': 3, 'Important fix': 2, 'Not urgent': 0, 'Insurgent monsoon': 1 };
    for (const [text, value] of Object.entries(expected)) expect(await priority(text)).toBe(value);
    expect(await priority('Urgent', { priority: 0 })).toBe(0);
  });

  test('only the owner hands the guild over, to a member, who then has a paid seat', async () => {
    const guild = await service.guild();
    const admin = await guild.member({ preset: 'admin' });
    expect(await admin.put(guild.path, { owner_id: admin.id })).toBeRefused('MISSING_PERMISSION');
    const stranger = await service.user();
    expect(await guild.owner.put(guild.path, { owner_id: stranger.id })).toBeRefused(
      'UNKNOWN_REFERENCE',
      'owner_id',
    );
    await guild.owner.ok.put(guild.path, { owner_id: admin.id });
    expect((await limitsOf(guild)).premium_users).toContain(admin.id);
    expect(await guild.owner.put(guild.path, { name: 'Mine' })).toBeRefused('MISSING_PERMISSION');
  });
});

describe('quotas', () => {
  const KINDS = {
    projects: ['projects', { is_personal: false }],
    topics: ['topics', { project_id: 'default' }],
    labels: ['labels', {}],
    milestones: ['projects/default/milestones', { due_date: '2027-06-30' }],
  };
  const make = (guild, kind, name) =>
    guild.owner.post(`${guild.path}/${KINDS[kind][0]}`, { name, ...KINDS[kind][1] });

  test('are the free amounts plus so much for each paid seat', async () => {
    const guild = await service.guild();
    const [paid] = [await guild.member(), await guild.member()];
    await guild.owner.ok.put(`${guild.path}/members/${paid.id}`, { seat: 'starter' });
    const personal = await guild.newProject({ is_personal: true }, paid);
    await paid.ok.post(`${guild.path}/topics`, { name: 'Hidden', project_id: personal.id, in_bin: true });

    await filesOf(guild).upload('Hello');

    const { free_storage_bytes: _bytes, default_seat: _seat, ...shown } = plans;
    const light = {
      ...shown,
      max_projects: 4,
      max_topics: 5,
      max_labels: 5,
      max_milestones: 6,
      max_task_assignees: 3,
      max_labels_per_object: 2,
      max_event_invitees: 17,
      storage_bytes_used: 5,
      storage_bytes_limit: 7e9,
      premium_seats: 2,
      premium_users: [guild.owner.id, paid.id],
    };
    expect(await limitsOf(guild, '?lightweight=true')).toEqual(light);
    expect(await limitsOf(guild)).toEqual({
      ...light,
      current_projects: 2,
      current_topics: 1,
      current_labels: 0,
      current_milestones: 0,
    });
  });

  test.each(Object.keys(KINDS))('hold for %s under racing requests', async (kind) => {
    const guild = await service.guild();
    const before = await limitsOf(guild);
    const answers = await race(10, (index) => make(guild, kind, `Name ${index}`));
    const refused = answers.filter(({ status }) => status >= 300);
    expect(10 - refused.length).toBe(before[`max_${kind}`] - before[`current_${kind}`]);
    for (const answer of refused) expect(answer).toBeRefused('QUOTA_EXCEEDED');
    expect((await limitsOf(guild))[`current_${kind}`]).toBe(before[`max_${kind}`]);
  });

  test('hold for the assignees and labels of one record under racing requests', async () => {
    const guild = await service.guild();
    const members = await race(4, async () => (await guild.member()).id);
    const labels = await race(4, (index) => newLabel(guild, `Label ${index}`));
    const task = await guild.newTask();
    const document = await guild.owner.ok.post(`${guild.path}/documents`, {
      project_id: 'default',
      title: 'Title',
      content: '',
    });
    for (const [mutation, { id }, field, ids] of [
      ['taskUpdate', task, 'addAssignedUserIds', members],
      ['taskUpdate', task, 'addLabelIds', labels],
      ['documentUpdate', document, 'addLabelIds', labels],
    ]) {
      const query = `mutation ($guildId: ID!, $id: ID!, $add: ID!) {
        ${mutation}(guildId: $guildId, id: $id, input: { ${field}: [$add] }) { id } }`;
      const answers = await race(4, (index) =>
        guild.owner.graphql(query, { guildId: guild.id, id, add: ids[index] }),
      );
      expect(answers.flatMap(({ errors = [] }) => errors.map(({ extensions }) => extensions.code))).toEqual([
        'QUOTA_EXCEEDED',
        'QUOTA_EXCEEDED',
      ]);
    }
  });

  test('once lowered, take nothing away: a guild can edit and shrink, but not add', async () => {
    const guild = await service.guild();
    const { owner } = guild;
    const [member, other] = [await guild.member(), await guild.member()];
    await owner.ok.put(`${guild.path}/members/${member.id}`, { seat: 'pro' });
    const labels = await race(5, (index) => newLabel(guild, `Label ${index}`));
    const task = await guild.newTask({
      assigned_user_ids: [owner.id, member.id, other.id],
      label_ids: labels.slice(0, 2),
    });
    await owner.ok.put(`${guild.path}/members/${member.id}`, { seat: 'none' });
    await service.restart({ plans: { ...plans, free_labels_per_object: 0, seats_assigned_by: 'operator' } });

    expect(await limitsOf(guild)).toMatchObject({ current_labels: 5, max_labels: 4, max_task_assignees: 2 });
    const path = `${guild.tasks}/${task.id}`;
    expect(await owner.ok.put(path, { ...task, text: 'Edited' })).toMatchObject({
      assigned_user_ids: task.assigned_user_ids,
      label_ids: task.label_ids,
    });
    await owner.ok.put(path, { label_ids: [labels[0]] });
    expect(await owner.put(path, { label_ids: task.label_ids })).toBeRefused('QUOTA_EXCEEDED');
    await owner.ok.delete(`${guild.path}/labels/${labels[4]}`);
    expect(await make(guild, 'labels', 'More')).toBeRefused('QUOTA_EXCEEDED');
    await owner.ok.delete(`${guild.path}/labels/${labels[3]}`);
    await newLabel(guild, 'More');
  });

  test("under seats_assigned_by operator, grow by an operator's hand alone", async () => {
    if (!service.options.plans.seats_assigned_by)
      await service.restart({ plans: { ...plans, seats_assigned_by: 'operator' } });
    const guild = await service.guild();
    const [heir, member] = [await guild.member(), await guild.member()];
    const seat = `${guild.path}/members/${member.id}`;
    expect(
      await member.ok.graphql(`{ guild(id: "${guild.id}") { limits { seatsAssignedByOperator } } }`),
    ).toEqual({
      guild: { limits: { seatsAssignedByOperator: true } },
    });
    expect(await guild.owner.put(seat, { seat: 'pro' })).toBeRefused('MISSING_PERMISSION');
    await guild.owner.ok.put(guild.path, { owner_id: heir.id });
    expect((await limitsOf(guild)).premium_users).toEqual([heir.id]);
    await service.operator.ok.put(seat, { seat: 'pro' });
    expect((await limitsOf(guild)).premium_users).toEqual([heir.id, member.id]);
  });
});

describe('a plans file', () => {
  async function read(contents) {
    const file = path.join(service.storage.env.DATA_DIR, 'other-plans.json');
    await writeFile(file, contents);
    return readPlans(file);
  }

  test.each(['utf8', 'utf16le'])(
    'in %s with a byte-order mark overrides only what it names',
    async (encoding) => {
      const builtIn = readPlans(undefined);
      const text = '\uFEFF{"free_projects": 3,\r\n"default_seat": "Starter", "ai_tokens": {"pro": 7}}';
      expect(await read(Buffer.from(text, encoding))).toEqual({
        ...builtIn,
        free_projects: 3,
        default_seat: 'starter',
        ai_tokens: { ...builtIn.ai_tokens, pro: 7 },
      });
    },
  );

  test.each([
    ['{"free_project": 3}', 'unknown fields: free_project'],
    ['{"free_topics": -1}', 'free_topics must be at least 0'],
    ['{"ai_tokens": {"pro": "many"}}', 'ai_tokens.pro must be a number'],
    ['{"free_topics": 1,}', 'JSON'],
  ])('holding %s is refused with the cause', async (text, cause) => {
    await expect(read(text)).rejects.toThrow(new RegExp(`^Bad setting: PLANS_FILE: .*${cause}.*$`));
  });
});
