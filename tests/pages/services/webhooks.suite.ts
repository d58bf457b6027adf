import { Webhook as Verifier } from 'standardwebhooks';
import { isLive } from '../board-page';
import { button, choose, eventually, expectAccessible, field, loseAnswerTo, see } from '../browser';
import { dialogOf, expectUsable, finish, region, settingsOf, storedBy, takeSecret } from './support';

/** The service's clock stands still, so the signature is worked out here, and not judged by its age. */
function expectSigned({ headers, text }, secret) {
  const at = new Date(1000 * headers['webhook-timestamp']);
  expect(headers['webhook-signature']).toContain(new Verifier(secret).sign(headers['webhook-id'], at, text));
}

export function webhooksSuite({ service, signedIn, newReceiver }) {
  const webhooksOf = async (guild) => (await guild.owner.ok.get(`${guild.path}/webhooks`)).webhooks;

  test('one is made, tested, retried, given a new secret, changed and deleted', async () => {
    const [guild, receiver] = [await service.guild(), await newReceiver()];
    const page = await signedIn(guild.owner, settingsOf(guild, 'webhooks'));
    await button(page, 'New webhook').click();
    await field(page, 'Address').fill(`${receiver.url}/in?token=hush`);
    await field(page, 'Comments').check();
    await field(page, 'Other types of change (optional)').fill('task.made');
    await button(page, 'Create webhook').click();
    await see(dialogOf(page), /must be a type of change/);
    await field(page, 'Other types of change (optional)').fill('task.created');
    expect(await storedBy(page)).toContain('task.created');
    expect(await storedBy(page)).not.toContain('hush');
    await expectAccessible(page);
    await button(page, 'Create webhook').dblclick();
    const secret = await takeSecret(page, 'Signing secret');
    expect(await webhooksOf(guild)).toMatchObject([{ event_types: ['comment.*', 'task.created'] }]);

    await page.getByRole('link', { name: `127.0.0.1:${receiver.port}/in`, exact: true }).click();
    receiver.answer = (response) => response.writeHead(500).end();
    await button(page, 'Send a test').click();
    const outcomes = () => region(page, 'Deliveries').locator('.outcome').allTextContents();
    await eventually(async () => (await outcomes()).at(-1), 'Failed');
    expectSigned(receiver.requests[0], secret);
    await expectUsable(page);

    await button(page, 'New secret').click();
    await button(page, 'Replace the secret').click();
    const nextSecret = await takeSecret(page, 'Signing secret');
    expect(nextSecret).not.toBe(secret);
    receiver.answer = (response) => response.writeHead(204).end();
    await button(page, 'Retry').first().click();
    await see(page, 'The message is queued again.');
    await eventually(async () => (await outcomes())[0], 'Delivered');
    expectSigned(receiver.requests.at(-1), nextSecret);
    expect(new Set(receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);

    // Only what was changed here is sent, so a change from elsewhere stays.
    await button(page, 'Edit').click();
    const [{ id }] = await webhooksOf(guild);
    await guild.owner.ok.put(`${guild.path}/webhooks/${id}`, { selection: 'actorName' });
    await field(page, 'Comments').uncheck();
    await finish(page, 'Save webhook');
    expect(await webhooksOf(guild)).toMatchObject([
      { event_types: ['task.created'], selection: 'actorName' },
    ]);

    await button(page, 'Delete').click();
    await finish(page, 'Delete webhook');
    await see(page, 'There are no webhooks.');
    expect(await webhooksOf(guild)).toEqual([]);
  });

  test('a lost answer is owned up to, and a second try makes no second webhook', async () => {
    const [guild, receiver] = [await service.guild(), await newReceiver()];
    const page = await signedIn(guild.owner, settingsOf(guild, 'webhooks'));
    await loseAnswerTo(page, 'CreateWebhook');
    await button(page, 'New webhook').click();
    await field(page, 'Address').fill(receiver.url);
    await button(page, 'Create webhook').click();
    await see(page, 'it is not known whether this was saved');
    await button(page, 'Create webhook').click();
    await see(page, 'That went through the first time');
    expect(await webhooksOf(guild)).toHaveLength(1);
  });

  test('the logging webhook’s deliveries are listed, and its secret is replaced', async () => {
    const [guild, receiver] = [await service.guild(), await newReceiver()];
    const page = await signedIn(guild.owner, settingsOf(guild, 'webhooks'));
    await button(page, 'New logging secret').click();
    await button(page, 'Replace the secret').click();
    const secret = await takeSecret(page, 'Signing secret');
    await guild.owner.ok.put(guild.path, { logging_webhook_url: receiver.url });
    await see(region(page, 'All deliveries'), 'to the log of the workspace');
    expectSigned(receiver.requests[0], secret);
    await expectAccessible(page);

    await page.goto(settingsOf(guild, 'settings'));
    await field(page, 'Logging webhook').fill(`${receiver.url}/?token=hush`);
    await button(page, 'Show the signing secret').click();
    expect(await field(page, 'Signing secret').inputValue()).toBe(secret);
    expect(await storedBy(page)).not.toContain('hush');
  });

  test('each member is offered only what they may do', async () => {
    const [guild, receiver] = [await service.guild(), await newReceiver()];
    await guild.close();
    const project = await guild.newProject({ name: 'Website' });
    const { id } = await guild.owner.ok.post(`${guild.path}/webhooks`, { url: receiver.url });
    const member = await guild.member();
    const grant = (permission, project_id) =>
      guild.owner.ok.put(`${guild.path}/permissions/grant`, { user_id: member.id, permission, project_id });
    const page = await signedIn(member, `${settingsOf(guild, 'webhooks')}?webhook=${id}`);
    await see(page, 'This webhook is gone, or not open to you');
    await page.getByRole('link', { name: 'All webhooks' }).click();
    await see(page, 'A webhook takes the right to');
    expect(await button(page, 'New webhook').count()).toBe(0);

    await isLive(page);
    for (const permission of ['VIEW_TASKS', 'MANAGE_PROJECTS']) await grant(permission, project.id);
    await button(page, 'New webhook').click();
    expect(await field(page, 'For').locator('option').allTextContents()).toEqual(['Website']);
    await finish(page, 'Cancel');

    await grant('MANAGE_SETTINGS');
    await page.getByRole('link', { name: `127.0.0.1:${receiver.port}` }).click();
    await see(page, 'Only its maker can change or test it.');
    expect(await region(page, 'Webhook').getByRole('button').allTextContents()).toEqual(['Delete']);
  });

  test('a project’s manager sets its logging webhook, and pages through its deliveries', async () => {
    const [guild, receiver] = [await service.guild(), await newReceiver()];
    const project = await guild.newProject({ name: 'Website' });
    const member = await guild.member();
    const page = await signedIn(member, `${settingsOf(guild, 'webhooks')}?log=${project.id}`);
    await see(page, 'This webhook is gone, or not open to you');
    await page.getByRole('link', { name: 'All webhooks' }).click();
    await isLive(page);
    await guild.owner.ok.put(`${guild.path}/permissions/grant`, {
      user_id: member.id,
      permission: 'MANAGE_PROJECTS',
      project_id: project.id,
    });
    await choose(page, 'Open a project’s log', 'Website');
    await field(page, 'Logging webhook').fill(receiver.url);
    await button(page, 'Save address').click();
    await see(page, 'to the log of Website');
    await button(page, 'Show the signing secret').click();
    expectSigned(receiver.requests[0], await field(page, 'Signing secret').inputValue());
    await expectUsable(page);

    for (let count = 0; count < 21; count++) await guild.newTask({ project_id: project.id });
    await service.settle();
    await page.reload();
    const types = () => region(page, 'Deliveries').locator('li strong').allTextContents();
    await eventually(types, Array(20).fill('task.created'));
    await button(page, 'Next page').click();
    await eventually(types, ['task.created', 'project.updated']);
    await button(page, 'First page').click();
    await eventually(async () => (await types()).length, 20);

    await field(page, 'Logging webhook').clear();
    await button(page, 'Save address').click();
    await see(page, 'The address is removed.');
    expect(await member.ok.get(`${guild.path}/projects/${project.id}`)).not.toHaveProperty(
      'logging_webhook_url',
    );
  });

  test('an edit does not widen the webhook of a project in the bin to the whole workspace', async () => {
    const [guild, receiver] = [await service.guild(), await newReceiver()];
    const { id: project_id } = await guild.newProject();
    const { id } = await guild.owner.ok.post(`${guild.path}/webhooks`, { url: receiver.url, project_id });
    await guild.owner.ok.put(`${guild.path}/projects/${project_id}`, { in_bin: true });
    const page = await signedIn(guild.owner, `${settingsOf(guild, 'webhooks')}?webhook=${id}`);
    await button(page, 'Edit').click();
    await field(page, 'Comments').check();
    await finish(page, 'Save webhook');
    expect(await webhooksOf(guild)).toMatchObject([{ project_id, event_types: ['comment.*'] }]);
  });
}
