import { ADMINISTRATOR } from '../integrations/discord/server';
import { POLL_MS, useStage } from '../integrations/discord/stage';
import { describeWith } from '../support/programs';
import { button, CHROMIUM, eventually, expectAccessible, overflowOf, see, useBrowser } from './browser';

describeWith(CHROMIUM, 'the connection to Discord', (chromium) => {
  const { discord, service, stage } = useStage();
  const { signedIn, visitor } = useBrowser(chromium, service);
  const open = (user, options) => signedIn(user, `/g/${stage.guild.id}/settings/connections`, options);
  const sectionOf = (page) => page.getByRole('region', { name: 'Discord' });

  test('the owner installs the app and chooses who may join, and one of them signs in', async () => {
    const { guild, server } = stage;
    Object.assign(server, { name: '<b>Pixel</b> Forge', hasBot: false });
    const staff = server.addRole('<i>Staff</i>');
    server.addRole('Moderators', { permissions: ADMINISTRATOR });
    await guild.newTask({ text: 'Paint the hall' });

    const page = await open(guild.owner);
    await button(page, 'Connect a server').click();
    discord.atConsent = { user: server.owner.user, server };
    await button(page, 'Continue to Discord').click();
    await see(page, '<b>Pixel</b> Forge');
    await see(page, 'Nobody yet');
    await see(page, /Last read/);

    await button(page, 'Choose roles').click();
    await page.getByRole('checkbox', { name: '<i>Staff</i>' }).check();
    await expectAccessible(page);
    await button(page.getByRole('dialog'), 'Save').click();
    await see(sectionOf(page), '<i>Staff</i>');
    await eventually(async () => (await stage.connection()).join_role_ids, [staff.id]);

    discord.atConsent = server.join('ada', { roles: [staff] });
    const newcomer = await visitor();
    await newcomer.goto('/sign-in');
    await newcomer.getByRole('link', { name: 'Continue with Discord' }).click();
    await see(newcomer, 'Paint the hall');
  });

  test('a role that follows the server is marked, and offers only its access', async () => {
    const { guild, server } = stage;
    const staff = server.addRole('Staff');
    await stage.connect([staff]);
    const page = await signedIn(guild.owner, `/g/${guild.id}/settings/roles`);
    const row = page.getByRole('listitem').filter({ hasText: 'Staff' });
    await see(row, 'Follows the Discord server');
    await button(row, 'Access of Staff').waitFor();
    expect(await row.getByRole('button').count()).toBe(1);
  });

  test('a failed poll shows until one succeeds, and an admin only looks on as the owner disconnects', async () => {
    const { guild, server } = stage;
    await stage.connect([server]);
    const page = await open(guild.owner, { viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
    const onlooker = await open(await guild.member({ preset: 'admin' }));
    await see(onlooker, 'Everyone on the server');
    expect(await sectionOf(onlooker).getByRole('button').count()).toBe(0);

    discord.hasMembersIntent = false;
    await service.travel(POLL_MS);
    await see(page, /Server Members intent/);
    await expectAccessible(page);
    expect(await overflowOf(page)).toBe(0);
    discord.hasMembersIntent = true;
    await button(page, 'Read now').click();
    await page.getByText(/Server Members intent/).waitFor({ state: 'detached' });

    await button(page, 'Disconnect Discord').click();
    await button(page, 'Disconnect server').click();
    await see(onlooker, 'No server is connected');
    expect(await stage.connection()).not.toHaveProperty('server_id');
  });
});
