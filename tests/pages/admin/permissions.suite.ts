import { button, choose, eventually, field, see } from '../browser';
import { DARK_PHONE, expectUsable, gone, heldBy, link, MARKUP, readAs, settingsOf } from './settings-page';

export function permissionsSuite({ service, signedIn }) {
  const heldIn = async (user, guild, project) =>
    (await readAs(user, guild, 'projects { nodes { id myPermissions } }')).projects.nodes.find(
      ({ id }) => id === project.id,
    )?.myPermissions;

  test("the page knows each of the service's presets, as another admin applies them", async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner, settingsOf(guild, 'permissions'));
    const names = {
      none: 'No access',
      viewer: 'Viewer',
      member: 'Member',
      manager: 'Manager',
      admin: 'Admin',
    };
    for (const [preset, name] of Object.entries(names)) {
      await guild.owner.ok.put(`${guild.path}/permissions/preset`, { role_id: guild.id, preset });
      await see(button(page, 'Access of @everyone'), name);
    }
    expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(
      (await heldBy(guild.owner, guild)).length,
    );
  });

  test('a team is kept to one project, by keyboard too, and a tick that could not be saved is taken back', async () => {
    const guild = await service.guild();
    const project = await guild.newProject({ name: 'Website' });
    const team = await guild.owner.ok.post(`${guild.path}/teams`, { name: MARKUP });
    const bo = await guild.member({ name: 'Bo' });
    await guild.owner.ok.put(`${guild.path}/members/${bo.id}`, { team_ids: [team.id] });
    const page = await signedIn(guild.owner, settingsOf(guild, 'permissions'));
    await choose(page, 'Access of @everyone', 'No access');
    await choose(page, 'Scope', 'Website');
    await button(page, 'Teams').click();
    await choose(page, `Access of ${MARKUP}`, 'Viewer');
    await field(page, `Comment: ${MARKUP}`).press('Space');
    await field(page, `Read documents: ${MARKUP}`).uncheck();
    await eventually(() => heldIn(bo, guild, project), ['VIEW_TASKS', 'VIEW_FILES', 'COMMENT_TASKS']);
    expect(await heldBy(bo, guild)).toEqual([]);

    await button(page, 'Members').click();
    await page.reload();
    expect(await field(page, 'Comment: Bo').getAttribute('title')).toBe(`Held through ${MARKUP}`);
    await expectUsable(page);
    await page.context().setOffline(true);
    await field(page, 'Edit tasks: Bo').click();
    await see(page.locator('.toast'), 'The server could not be reached');
    await eventually(() => field(page, 'Edit tasks: Bo').isChecked(), false);
  });

  test('a member sees what they hold, and is warned before a personal project opens to a role', async () => {
    const guild = await service.guild();
    const bo = await guild.member();
    const page = await signedIn(bo, settingsOf(guild, 'permissions'), DARK_PHONE);
    await see(page, 'Keep personal projects');
    expect(await page.getByRole('checkbox').count()).toBe(0);

    const diary = await guild.newProject({ name: 'Diary', is_personal: true }, bo);
    await page.goto(`/g/${guild.id}/project/${diary.id}`);
    await button(page, 'Project settings').click();
    await link(page, 'Who has access').click();
    await see(page, '“Diary” is your personal project');
    await see(button(page, 'Access of Owner'), 'No access');
    await button(page, 'Roles').click();
    await choose(page, 'Access of @everyone', 'Viewer');
    await see(page.getByRole('dialog'), 'Every member gets into “Diary”');
    await button(page, 'Go back').click();
    await expectUsable(page);
    expect(await heldIn(guild.owner, guild, diary)).toBeUndefined();

    await field(page, 'See projects and tasks: @everyone').click();
    await button(page, 'Share the project').click();
    await eventually(() => heldIn(guild.owner, guild, diary), ['VIEW_TASKS']);
    await see(await signedIn(guild.owner, settingsOf(guild, 'roles')), 'Opens the personal project “Diary”');
  });

  test('an admin gives only what they hold, and is asked before giving up their own', async () => {
    const guild = await service.guild();
    const bo = await guild.member({ name: 'Bo', permissions: ['MANAGE_PERMISSIONS'] });
    const page = await signedIn(bo, `${settingsOf(guild, 'permissions')}?of=user`);
    expect(await field(page, 'Manage settings: Bo').isDisabled()).toBe(true);
    await field(page, 'Manage permissions: Bo').click();
    await see(page, 'You could no longer manage permissions.');
    await button(page, 'Give it up').click();
    await gone(page.getByRole('table'));
    expect(await heldBy(bo, guild)).not.toContain('MANAGE_PERMISSIONS');
  });
}
