import { button, choose, eventually, field, loseAnswerTo, option, pick, see } from '../browser';
import {
  act,
  DARK_PHONE,
  expectUsable,
  gone,
  heldBy,
  link,
  MARKUP,
  readAs,
  rowOf,
  settingsOf,
} from './settings-page';

export function membersSuite({ service, signedIn }) {
  test('two clicks make a second admin, whose open page follows that and its end', async () => {
    const guild = await service.guild();
    const bo = await guild.member({ name: 'Bo' });
    await guild.member({ name: MARKUP, email: `cy@${guild.id}.example.com` });
    const theirs = await signedIn(bo, settingsOf(guild, 'members'), DARK_PHONE);
    await see(theirs, MARKUP);
    expect(await button(theirs, /^(Access of|Invite|Actions for <)/).count()).toBe(0);
    expect(await button(theirs, 'Seat of Bo').isDisabled()).toBe(true);
    expect(await theirs.getByText('cy@').count()).toBe(0);

    const page = await signedIn(guild.owner, settingsOf(guild, 'members'));
    await choose(page, 'Access of Bo', 'Admin');
    await eventually(() => heldBy(bo, guild), await heldBy(guild.owner, guild));
    await see(theirs, 'cy@');
    await see(button(theirs, 'Access of Bo'), 'Admin');
    await expectUsable(theirs);

    await button(page, 'Access of Bo').click();
    await see(option(page, 'Viewer').and(page.locator('[aria-disabled]')), 'Holds more through @everyone');
    await option(page, 'Member').click();
    await gone(button(theirs, 'Invite'));
    expect(await heldBy(bo, guild)).not.toContain('MANAGE_MEMBERS');
  });

  test('a seat, a role and a name are set, and a role that was given unseen stays', async () => {
    const guild = await service.guild();
    const bo = await guild.member({ name: 'Bo' });
    const newRole = (name) => guild.owner.ok.post(`${guild.path}/roles`, { name });
    const [, support] = [await newRole('Design'), await newRole('Support')];
    const page = await signedIn(guild.owner, settingsOf(guild, 'members'));
    await choose(page, 'Seat of Bo', 'Starter');
    await page.route('**/graphql', async (route) => {
      if (route.request().postData().includes('query MemberGroups'))
        await guild.owner.ok.put(`${guild.path}/members/${bo.id}`, { role_ids: [support.id] });
      await route.fallback();
    });
    await pick(page, 'Roles and teams of Bo', 'Design');
    await act(page, 'Bo', 'Rename');
    await field(page, 'Name in this workspace').fill('Bo Müller');
    await button(page, 'Save name').click();
    await eventually(async () => (await readAs(bo, guild, 'me { name seat roles { name } }')).me, {
      name: 'Bo Müller',
      seat: 'STARTER',
      roles: expect.arrayContaining([{ name: 'Design' }, { name: 'Support' }]),
    });

    const theirs = await signedIn(bo, settingsOf(guild, 'members'));
    await act(theirs, 'Bo Müller', 'Leave');
    await button(theirs, 'Leave workspace').click();
    await see(theirs, 'You are in no workspace yet');
    await gone(rowOf(page, 'Bo Müller'));
  });

  test('every member is found by address, past the first page', async () => {
    const guild = await service.guild();
    for (let index = 100; index < 203; index++) {
      const id = `z-${guild.id}-${index}`;
      await service.operator.ok.post('/users', {
        id,
        name: `Person ${index}`,
        email: `p${index}@${guild.id}.example.com`,
      });
      await service.operator.ok.put(`${guild.path}/members/${id}`, {});
    }
    const page = await signedIn(guild.owner, settingsOf(guild, 'members'));
    await button(page, 'Show more').click();
    await see(page, '100 of 104');
    await field(page, 'Find a member').fill('P202@');
    await eventually(() => rowOf(page, 'Person').locator('strong').allTextContents(), ['Person 202']);
  });

  test('roles and teams are made once, filled, changed and deleted, and a member only reads them', async () => {
    const guild = await service.guild();
    const bo = await guild.member({ name: 'Bo' });
    const theirs = await signedIn(bo, settingsOf(guild, 'roles'));
    const page = await signedIn(guild.owner, settingsOf(guild, 'roles'), DARK_PHONE);
    await loseAnswerTo(page, 'CreateTeam');
    await button(page, 'New team').click();
    await field(page, 'Name').fill('Web');
    await button(page, 'Create team').click();
    await see(page, 'it is not known whether this was saved');
    await button(page, 'Create team').click();
    await pick(page, 'Members of Web', 'Bo');
    await act(page, 'Web', 'Edit');
    await field(page, 'Name').fill(MARKUP);
    await button(page, 'Save team').click();
    await see(rowOf(theirs, MARKUP), 'Bo');
    expect(await button(theirs, /^(New |Members of|Actions for|Access of)/).count()).toBe(0);
    expect((await readAs(bo, guild, 'teams { name }')).teams).toEqual([{ name: MARKUP }]);

    await button(page, 'New role').click();
    await field(page, 'Name').fill('Leads');
    expect(await page.getByLabel('Follows the group').count()).toBe(0);
    await button(page, 'Create role').click();
    await pick(page, 'Members of Leads', 'Bo');
    await act(page, 'Leads', 'Edit');
    await field(page, 'Administrator role').check();
    await button(page, 'Save role').click();
    await link(theirs, 'General').waitFor();
    await see(button(page, 'Access of Leads'), 'Admin');
    await expectUsable(page);

    await act(page, 'Leads', 'Delete');
    await button(page, 'Delete role').click();
    await act(page, MARKUP, 'Delete');
    await button(page, 'Delete team').click();
    await eventually(() => readAs(bo, guild, 'roles { name } teams { name }'), {
      roles: [{ name: '@everyone' }],
      teams: [],
    });
  });

  test('an admin by role is asked before each way of giving that up', async () => {
    const guild = await service.guild();
    const bo = await guild.member({ name: 'Bo' });
    const newRole = (fields) => guild.owner.ok.post(`${guild.path}/roles`, fields);
    const roles = [
      await newRole({ name: 'Leads', platform_permissions: '8' }),
      await newRole({ name: 'Chess' }),
    ];
    const join = () =>
      guild.owner.ok.put(`${guild.path}/members/${bo.id}`, { role_ids: roles.map(({ id }) => id) });
    const isAdmin = async () => (await heldBy(bo, guild)).includes('MANAGE_PERMISSIONS');
    await join();
    const page = await signedIn(bo, settingsOf(guild, 'members'));
    await field(page, 'Find a member').fill('leads');
    await eventually(() => page.locator('.people strong').allTextContents(), ['Bo']);
    await button(page, 'Access of Bo').waitFor();
    await pick(page, 'Roles and teams of Bo', 'Chess');
    await eventually(
      async () => (await readAs(bo, guild, 'me { roles { name } }')).me.roles,
      [{ name: 'Leads' }],
    );
    await choose(page, 'Roles and teams of Bo', 'Leads');
    await see(page, 'You could no longer');
    expect(await isAdmin()).toBe(true);
    await button(page, 'Give it up').click();
    await eventually(isAdmin, false);

    await join();
    await page.goto(settingsOf(guild, 'roles'));
    await button(page, 'Access of Leads').waitFor();
    await act(page, 'Leads', 'Delete');
    await see(page, 'You are one of them. You could no longer');
    await button(page, 'Go back').click();
    await act(page, 'Leads', 'Edit');
    await field(page, 'Administrator role').uncheck();
    await button(page, 'Save role').click();
    await see(page, 'You could no longer');
    expect(await isAdmin()).toBe(true);
    await field(page, 'Give up my own access').check();
    await button(page, 'Save role').click();
    await eventually(isAdmin, false);
  });

  test('a member lets others name them as a host, and withdraws that', async () => {
    const guild = await service.guild();
    const bo = await guild.member({ name: 'Bo' });
    const page = await signedIn(bo, settingsOf(guild, 'booking'));
    async function setBookable(bookable) {
      await field(page, 'Others may name me as a host').setChecked(bookable);
      await eventually(() => readAs(bo, guild, 'me { bookable }'), { me: { bookable } });
    }
    await setBookable(true);

    const owners = await signedIn(guild.owner, settingsOf(guild, 'booking'));
    await button(owners, 'New link').click();
    await field(owners, 'Name').fill('Demo');
    await pick(owners, 'Choose the hosts', /^Bo$/);
    await button(owners, 'Create link').click();
    await eventually(() => readAs(guild.owner, guild, 'bookingLinks { hostUserIds }'), {
      bookingLinks: [{ hostUserIds: [guild.owner.id, bo.id] }],
    });
    await setBookable(false);
  });
}
