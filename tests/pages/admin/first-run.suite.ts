import { button, field, see } from '../browser';
import { expectUsable, gone, link, readAs } from './settings-page';

export function firstRunSuite({ service, visitor, signedIn }) {
  test('the first operator is led from their link to their names, a password, a project and an invitation', async () => {
    const { viewer } = await service.operator.ok.graphql('{ viewer { id guilds { id } } }');
    const page = await visitor({ timezoneId: 'Europe/Berlin' });
    await page.goto((await service.operator.ok.post(`/users/${viewer.id}/sign-in-link`)).url);
    await button(page, 'Sign in').click();
    await button(page, 'Not now').click();
    await see(page, '0 of 3 steps are done');
    await expectUsable(page);

    await field(page, 'Your name').fill('Ada Lind');
    await field(page, 'Workspace name').fill('Northwind');
    await button(page, 'Save').click();
    await see(button(page, 'Your account'), 'Ada Lind');
    await see(page, 'Welcome to Northwind');
    await gone(field(page, 'Your name'));

    await link(page, 'Set a password').click();
    await field(page, 'Email').fill('first@example.com');
    await field(page, 'New password').fill('a long enough password');
    await button(page, 'Set password').click();
    await see(page, '1 of 3 steps are done');

    await button(page.getByRole('main'), 'New project').click();
    await field(page, 'Name').fill('Launch');
    await button(page, 'Create project').click();
    await page.getByRole('heading', { name: 'Launch', level: 1 }).waitFor();
    await link(page, 'Get started 2 of 3').click();

    await button(page, 'Invite').click();
    await button(page, 'Create invitation').click();
    await button(page, 'Done').click();
    await see(page, '3 of 3 steps are done');
    await gone(page.getByRole('link', { name: 'Get started' }));
    expect(
      await readAs(
        service.operator,
        viewer.guilds[0],
        'timezone projects { totalCount } invitations { totalCount }',
      ),
    ).toEqual({
      timezone: 'Europe/Berlin',
      projects: { totalCount: 2 },
      invitations: { totalCount: 1 },
    });
  });

  test('an owner can put the list away, and a member never gets it', async () => {
    const guild = await service.guild();
    const member = await signedIn(await guild.member(), `/g/${guild.id}/start`);
    await see(member, 'These first steps are for the workspace’s owner');

    const page = await signedIn(guild.owner);
    await link(page, 'Get started 1 of 3').click();
    await link(page, 'Put this list away').click();
    await gone(page.getByRole('link', { name: 'Get started' }));
  });
}
