import { button, eventually, field, see } from '../browser';
import {
  act,
  DARK_PHONE,
  expectUsable,
  gone,
  link,
  MARKUP,
  readAs,
  rowOf,
  settingsOf,
} from './settings-page';

/** Each setting's label, and a value that is not its default. */
const SETTINGS = {
  name: ['Name', 'Studio'],
  timezone: ['Time zone', 'Asia/Tokyo'],
  language: ['Language', 'de'],
  dateFormat: ['Dates', 'dd.MM.yyyy'],
  weekStartDay: ['The week starts on', 'SUNDAY'],
  userTimezones: ['own time zone', true],
  userLanguages: ['own language', true],
  defaultAssignee: ['without assignees goes to', 'CREATOR'],
  taskCleanupPolicy: ['Delete done tasks', 90],
  autoLabelingEnabled: ['Label new tasks', true],
  autoPriority: ['Prioritise new tasks', true],
  finishTasksOnPush: ['from commits', true],
  privateMessagesEnabled: ['by mail and chat', false],
  privateResponses: ['chat replies', true],
  logLevel: ['What is posted there', 'PERMISSIONS_ONLY'],
  errorReporting: ['Post failures', true],
};

export function workspaceSuite({ service, signedIn, newReceiver }) {
  test('every setting of the API is saved from the page, which is closed to a member', async () => {
    const wanted = {
      ...SETTINGS,
      loggingWebhookUrl: ['Logging webhook', `${(await newReceiver()).url}/log`],
    };
    const { __type } = await service.operator.ok.graphql(
      '{ __type(name: "GuildUpdateInput") { inputFields { name } } }',
    );
    // The owner has a dialog of its own, and the key cannot be set.
    expect([...Object.keys(wanted), 'ownerId', 'codeHostKey'].sort()).toEqual(
      __type.inputFields.map(({ name }) => name).sort(),
    );

    const guild = await service.guild();
    const page = await signedIn(guild.owner, settingsOf(guild, 'settings'), DARK_PHONE);
    for (const [label, value] of Object.values(wanted)) {
      const control = page.getByLabel(new RegExp(label));
      if (typeof value === 'boolean') await control.setChecked(value);
      else if (await control.evaluate(({ options }) => !!options)) await control.selectOption(value);
      else await control.fill(String(value));
    }
    await see(page, 'Not saved yet');
    await expectUsable(page);
    await button(page, 'Save settings').click();
    await gone(page.getByText('Not saved yet'));
    expect(await readAs(guild.owner, guild, Object.keys(wanted).join(' '))).toEqual(
      Object.fromEntries(Object.entries(wanted).map(([name, [, value]]) => [name, value])),
    );

    await page.getByLabel('Delete done tasks').clear();
    await field(page, 'Logging webhook').clear();
    await button(page, 'Save settings').press('Enter');
    await eventually(() => readAs(guild.owner, guild, 'taskCleanupPolicy loggingWebhookUrl'), {
      taskCleanupPolicy: null,
      loggingWebhookUrl: null,
    });

    const member = await guild.member();
    const theirs = await signedIn(member, settingsOf(guild, 'settings'));
    await see(theirs, 'These settings are not open to you');
    expect(await theirs.getByRole('link', { name: /^(General|Labels|Users|Workspaces)$/ }).count()).toBe(0);
    await link(theirs, 'Profile').click();
    await field(theirs, 'Your language in Studio').selectOption('fr');
    await button(theirs, 'Save language').click();
    await eventually(() => readAs(member, guild, 'me { language }'), { me: { language: 'fr' } });
  });

  test('a label keeps its draft, is refused a taken name, and is changed and deleted', async () => {
    const guild = await service.guild();
    await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Bug', color: '#123456' });
    const labels = async () => (await readAs(guild.owner, guild, 'labels { name color description }')).labels;
    const page = await signedIn(guild.owner, settingsOf(guild, 'labels'));
    await button(page, 'New label').click();
    await field(page, 'Name').fill('bug');
    await field(page, 'Green').check();
    await page.reload();
    await button(page, 'New label').click();
    await button(page, 'Create label').click();
    await page.getByRole('dialog').getByRole('alert').waitFor();
    await expectUsable(page);
    await field(page, 'Name').fill(MARKUP);
    await button(page, 'Create label').click();

    await act(page, 'Bug', 'Edit');
    await field(page, 'Description').fill('Something is broken');
    await button(page, 'Save label').click();
    await see(rowOf(page, 'Bug'), 'Something is broken');
    expect(await labels()).toEqual(
      expect.arrayContaining([
        { name: 'Bug', color: '#123456', description: 'Something is broken' },
        { name: MARKUP, color: '#30a46c', description: null },
      ]),
    );
    await act(page, MARKUP, 'Delete');
    await button(page, 'Delete label').click();
    await gone(rowOf(page, MARKUP));
    expect(await labels()).toHaveLength(1);
  });

  test('a project gets a manager, goes to the bin and back, and is deleted only by its name', async () => {
    const guild = await service.guild();
    const project = await guild.newProject({ name: 'Old  site' });
    const member = await guild.member({ name: 'Bo' });
    const stored = async () =>
      (await readAs(guild.owner, guild, `project(id: "${project.id}") { inBin managerId isPersonal }`))
        .project;
    const theirs = await signedIn(member, settingsOf(guild, 'projects'));
    await button(theirs, 'Actions for Old site').click();
    expect(await theirs.getByRole('menuitem').allTextContents()).toEqual(['Open the board']);

    const page = await signedIn(guild.owner, `/g/${guild.id}/project/${project.id}`);
    await button(page, 'Project settings').click();
    await field(page, 'Manager').selectOption(member.id);
    await field(page, 'Personal').check();
    await button(page, 'Save project').click();
    await gone(theirs.locator('li', { hasText: 'Old site' }));
    expect(await stored()).toEqual({ inBin: false, managerId: member.id, isPersonal: true });

    await button(page, 'Project settings').click();
    await link(page, 'Bin or delete it').click();
    await act(page, 'Old site', 'Move to the bin');
    await see(page, 'In the bin until');
    await act(page, 'Old site', 'Restore');
    await gone(page.getByText('In the bin until'));
    await act(page, 'Old site', 'Delete for good');
    await page.getByLabel('to confirm').fill('Old');
    await button(page, 'Delete project').click();
    await see(page, 'That is not its name');
    await expectUsable(page);
    expect(await stored()).toMatchObject({ inBin: false });
    await page.getByLabel('to confirm').fill('Old site');
    await button(page, 'Delete project').click();
    await eventually(stored, null);
  });

  test('the owner hands the workspace over, and only the new one can delete it', async () => {
    const guild = await service.guild({ name: 'Workshop' });
    const heir = await guild.member({ preset: 'admin' });
    const theirs = await signedIn(heir, settingsOf(guild, 'settings'));
    await button(theirs, 'Save settings').waitFor();
    expect(await button(theirs, /^(Delete|Hand over)$/).count()).toBe(0);

    const page = await signedIn(guild.owner, settingsOf(guild, 'settings'));
    await button(page, 'Hand over').click();
    await field(page, 'New owner').selectOption(heir.id);
    await button(page, 'Make them the owner').click();
    await see(page, 'These settings are not open to you');

    await button(theirs, 'Delete').click();
    await theirs.getByLabel('to confirm').fill('Workshop');
    await button(theirs, 'Delete workspace').click();
    await see(theirs, 'You are in no workspace yet');
    expect((await heir.ok.get('/me')).guilds).toEqual([]);
  });
}
