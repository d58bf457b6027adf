import { DAY } from '../../../src/platform/clock';
import { filesOf } from '../../support/files';
import { isLive, panelOf } from '../board-page';
import { button, choose, eventually } from '../browser';
import { expectUsable, MARKUP } from './support';

const sentencesOf = (page) => page.locator('.activity-page li > p').allTextContents();

export function activitySuite({ service, signedIn }) {
  test('is told in sentences, live, and without what the member may not see', async () => {
    const guild = await service.guild();
    const { owner, path } = guild;
    const member = await guild.member({ name: 'Ana' });
    const task = await guild.newTask({ text: MARKUP });
    const put = (fields) => owner.ok.put(`${guild.tasks}/${task.id}`, fields);
    service.clock.time += DAY;
    await put({ status: 2 });
    await put({ priority: 2 });
    await guild.newTask({ project_id: (await guild.newProject({ is_personal: true })).id, text: 'Private' });
    const plan = await owner.ok.post(`${path}/documents`, {
      project_id: 'default',
      title: 'Draft',
      content: '',
    });
    await owner.ok.put(`${path}/documents/${plan.id}`, { title: 'Plan' });

    const page = await signedIn(member, `/g/${guild.id}/activity`);
    await isLive(page);
    await member.ok.post(`${guild.tasks}/${task.id}/comments`, { text: 'Thanks' });
    await eventually(
      async () => (await sentencesOf(page)).slice(0, 7),
      [
        `Ana commented on #1 ${MARKUP}`,
        'Owner renamed the document Plan',
        'Owner created the document Draft',
        `Owner set the priority to high on #1 ${MARKUP}`,
        `Owner moved #1 ${MARKUP} to Done`,
        `Owner created #1 ${MARKUP}`,
        'Operator added Ana to the workspace',
      ],
    );
    expect(await page.locator('.activity-page h2').allTextContents()).toEqual(['Today', 'Yesterday']);
    await expectUsable(page);

    await choose(page, 'Person', 'Ana');
    await page.reload();
    await eventually(() => sentencesOf(page), [`Ana commented on #1 ${MARKUP}`]);
    await page.getByRole('link', { name: `#1 ${MARKUP}` }).click();
    await panelOf(page).waitFor();
  });

  test('has words for attachments, a card’s new place, the bin, and what is gone', async () => {
    const guild = await service.guild();
    const [task, gone] = [await guild.newTask({ text: 'Kept' }), await guild.newTask({ text: 'Gone' })];
    await filesOf(guild).onTask(task, 'Text', 'trace.log');
    const move =
      'mutation ($guildId: ID!, $id: ID!) { taskMove(guildId: $guildId, id: $id, input: {}) { id } }';
    await guild.owner.ok.graphql(move, { guildId: guild.id, id: task.id });
    await guild.owner.ok.put(`${guild.tasks}/${task.id}`, { in_bin: true });
    await guild.owner.ok.delete(`${guild.tasks}/${gone.id}`);
    await service.settle();

    const page = await signedIn(guild.owner, `/g/${guild.id}/activity?kind=tasks`);
    await eventually(
      () => sentencesOf(page),
      [
        'Owner deleted a task',
        'Owner moved #1 Kept to the bin',
        'Owner moved #1 Kept within its column',
        'Owner attached trace.log to #1 Kept',
        'Owner created a task',
        'Owner created #1 Kept',
      ],
    );
  });

  test('goes back page by page, with nothing missed or doubled when more happens', async () => {
    const guild = await service.guild();
    const texts = Array.from({ length: 60 }, (_, index) => `Task ${index + 1}`);
    await guild.owner.ok.graphql(
      'mutation ($id: ID!, $input: [TaskCreateItem!]!) { tasksCreate(guildId: $id, input: $input) { id } }',
      {
        id: guild.id,
        input: texts.map((text) => ({ projectId: 'default', text })),
      },
    );
    const page = await signedIn(guild.owner, `/g/${guild.id}/activity?kind=tasks`);
    await button(page, 'Show older').click();
    await isLive(page);
    await guild.newTask({ text: 'Task 61' });
    await eventually(
      () => sentencesOf(page),
      [...texts, 'Task 61'].map((text, index) => `Owner created #${index + 1} ${text}`).reverse(),
    );
    expect(await page.locator('.activity-page h2').allTextContents()).toEqual(['Today']);
  });

  test('tells a day’s autosaves of a document once for each person, also across pages', async () => {
    const guild = await service.guild();
    const [ana, documents] = [
      await guild.member({ name: 'Ana', preset: 'admin' }),
      `${guild.path}/documents`,
    ];
    const { id } = await guild.owner.ok.post(documents, {
      project_id: 'default',
      title: 'Plan',
      content: '',
    });
    await ana.ok.put(`${documents}/${id}`, { content: 'Yesterday' });
    service.clock.time += DAY;
    for (let count = 0; count < 56; count++)
      await (count % 2 ? ana : guild.owner).ok.put(`${documents}/${id}`, { content: `Word ${count}` });
    const page = await signedIn(ana, `/g/${guild.id}/activity?kind=documents`);
    await eventually(
      () => sentencesOf(page),
      ['Ana edited', 'Owner edited', 'Ana edited', 'Owner created'].map(
        (start) => `${start} the document Plan`,
      ),
    );
    expect(await page.locator('.activity-page h2').allTextContents()).toEqual(['Today', 'Yesterday']);
  });
}
