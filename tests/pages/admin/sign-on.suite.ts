import { button, field, see } from '../browser';
import { link, readAs, rowOf, settingsOf } from './settings-page';

export function signOnSuite({ service, signedIn, oidc }) {
  test('a role can follow its group, and the checklist asks for no password', async () => {
    await service.restart({ env: { ...oidc.env, PASSWORD_SIGN_IN: 'false' } });
    const guild = await service.guild();
    const page = await signedIn(guild.owner, `/g/${guild.id}/start`);
    await see(page, '0 of 2 steps are done');
    expect(await link(page, 'Set a password').count()).toBe(0);

    await page.goto(settingsOf(guild, 'roles'));
    await button(page, 'New role').click();
    await field(page, 'Name').fill('engineers');
    await field(page, 'Follows the group of the same name in Acme <ID>').check();
    await button(page, 'Create role').click();
    await see(rowOf(page, 'engineers'), 'Follows its group in Acme <ID>');
    expect((await readAs(guild.owner, guild, 'roles { name followsGroup }')).roles).toContainEqual({
      name: 'engineers',
      followsGroup: true,
    });
  });
}
