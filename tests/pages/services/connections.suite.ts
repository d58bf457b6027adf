import { isLive } from '../board-page';
import { button, eventually, expectAccessible, field, see } from '../browser';
import { dialogOf, expectUsable, finish, MARKUP, region, rowOf, settingsOf, takeSecret } from './support';

export function connectionsSuite({ service, signedIn }) {
  test('the push hook is switched on, moved and switched off, by a manager only', async () => {
    const guild = await service.guild();
    await guild.newTask();
    const page = await signedIn(guild.owner, settingsOf(guild, 'connections'));
    const hook = region(page, 'GitHub and GitLab');
    const push = (url) =>
      service.anonymous.post(url, { commits: [{ id: '9fceb02', message: 'Start on #1' }] });
    async function makeAddress(opener) {
      await button(hook, opener).click();
      await button(page, 'Make the address').click();
      return takeSecret(page, 'Push hook address');
    }

    const first = await makeAddress('Switch on');
    expect((await push(first)).body).toEqual({ noted: 1 });
    const second = await makeAddress('New address');
    expect([(await push(first)).status, (await push(second)).status]).toEqual([404, 200]);
    expect(await region(page, 'Slack').getByRole('button').count()).toBe(0);
    await expectUsable(page);
    await button(hook, 'Switch off').click();
    await finish(page, 'Switch it off');
    expect((await push(second)).status).toBe(404);

    await see(await signedIn(await guild.member(), settingsOf(guild, 'connections')), 'not open to you');
  });

  test('an operator names the chat team, and disconnects it', async () => {
    const guild = await service.guild();
    await service.operator.ok.put(`${(await service.guild()).path}/chatapp`, { team_id: 'TTAKEN' });
    const { viewer } = await service.operator.ok.graphql('{ viewer { id } }');
    await service.operator.ok.put(`${guild.path}/members/${viewer.id}`, {});
    const teamId = async () => (await guild.owner.ok.get(`${guild.path}/chatapp`)).team_id;
    const page = await signedIn(viewer, settingsOf(guild, 'connections'));
    const slack = region(page, 'Slack');

    await button(slack, 'Connect a team').click();
    await field(page, 'Team id').fill('TTAKEN');
    await button(page, 'Save team').click();
    await dialogOf(page).getByRole('alert').waitFor();
    await field(page, 'Team id').fill('T024BE7LD');
    await finish(page, 'Save team');
    expect(await teamId()).toBe('T024BE7LD');
    await button(slack, 'Disconnect').click();
    await finish(page, 'Disconnect team');
    expect(await teamId()).toBe(guild.id);
  });

  test('a coworker is made from a draft, changed and deleted, while a member can only watch', async () => {
    const guild = await service.guild();
    const [member, project] = [
      await guild.member({ name: 'Sponsor' }),
      await guild.newProject({ name: 'Website' }),
    ];
    await guild.owner.ok.put(`${guild.path}/members/${member.id}`, { seat: 'pro' });
    const query =
      'query ($id: ID!) { guild(id: $id) { coworkers { name instructions projectIds sponsorSeatId enabled } } }';
    const coworkers = async () => (await guild.owner.ok.graphql(query, { id: guild.id })).guild.coworkers;
    const watcher = await signedIn(member, settingsOf(guild, 'coworkers'));
    await isLive(watcher);

    const page = await signedIn(guild.owner, settingsOf(guild, 'coworkers'));
    await button(page, 'New coworker').click();
    await field(page, 'Name').fill(MARKUP);
    await field(page, 'Instructions').fill('Ask for a test.');
    await field(page, 'Website').check();
    await field(page, 'Sponsor').selectOption('Sponsor');
    await page.reload();
    await button(page, 'New coworker').click();
    await expectAccessible(page);
    await finish(page, 'Create coworker');
    const made = {
      name: MARKUP,
      instructions: 'Ask for a test.',
      projectIds: [project.id],
      sponsorSeatId: member.id,
    };
    expect(await coworkers()).toEqual([{ ...made, enabled: true }]);
    await see(page, 'This server has no language model');
    await expectUsable(page);
    await see(rowOf(watcher, MARKUP), 'in Website');
    expect(await region(watcher, 'Coworkers').getByRole('button').count()).toBe(0);

    await button(page, 'Edit').click();
    await field(page, 'Switched on').uncheck();
    await finish(page, 'Save coworker');
    expect(await coworkers()).toEqual([{ ...made, enabled: false }]);
    await button(page, 'Delete').click();
    await finish(page, 'Delete coworker');
    await see(watcher, 'There are no coworkers.');
  });

  test('someone in no workspace registers an OAuth client, replaces its secret, changes and deletes it', async () => {
    const user = await service.user();
    const clients = async () =>
      (await user.ok.graphql('{ oauthClients { name redirectUris requiresSecret } }')).oauthClients;
    const page = await signedIn(user, '/account/oauth-clients');
    await button(page, 'New client').click();
    await field(page, 'Name').fill(MARKUP);
    await field(page, 'Redirect addresses').fill('nowhere');
    await button(page, 'Create client').click();
    await dialogOf(page).getByRole('alert').waitFor();
    const redirectUris = ['https://app.example.test/a', 'https://app.example.test/b'];
    await field(page, 'Redirect addresses').fill(`${redirectUris.join('\n')}\n`);
    await button(page, 'Create client').click();
    const first = await takeSecret(page, 'Client secret');
    expect(await clients()).toEqual([{ name: MARKUP, redirectUris, requiresSecret: true }]);
    await see(page, MARKUP);
    await expectUsable(page);
    await see(await signedIn(await service.user(), '/account/oauth-clients'), 'You have registered no apps.');

    await button(page, 'New secret').click();
    await button(page, 'Replace the secret').click();
    const second = await takeSecret(page, 'Client secret');
    const client_id = await field(page, 'Client id').inputValue();
    const statusWith = async (client_secret) =>
      (
        await service.anonymous.post(
          '/oauth/revoke',
          new URLSearchParams({ token: 'none', client_id, client_secret }),
        )
      ).status;
    expect([await statusWith(first), await statusWith(second)]).toEqual([401, 200]);

    await button(page, 'Edit').click();
    await field(page, 'It runs on a server, and can keep a secret').uncheck();
    await finish(page, 'Save client');
    expect(await clients()).toMatchObject([{ requiresSecret: false }]);
    await button(page, 'Delete').click();
    await finish(page, 'Delete client');
    await eventually(clients, []);
  });
}
