import { readFile } from 'node:fs/promises';
import { button, eventually, field, see } from '../browser';
import { ask, dialogOf, expectSound, MARKUP, sidebarOf } from './work-page';

export function ticketsSuite({ service, signedIn }) {
  const panelOf = (page) => page.getByRole('complementary', { name: 'Ticket' });
  const ticketsOf = async (guild) =>
    (await ask(guild, 'tickets { nodes { title status description reporterEmail attachments { name } } }'))
      .tickets.nodes;

  test('a ticket is entered, gets a file, is closed and is deleted', async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner, `/g/${guild.id}/tickets`);
    await button(page, 'New ticket').click();
    await field(page, 'Title').fill(MARKUP);
    await page.reload();
    await button(page, 'New ticket').click();
    await field(page, 'Reporter’s address').fill('customer@example.com');
    await button(page, 'Add ticket').click();

    const panel = panelOf(page);
    await panel
      .locator('input[type=file]')
      .setInputFiles({ name: 'log.txt', mimeType: 'text/plain', buffer: Buffer.from('It broke') });
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      panel.getByRole('link', { name: 'log.txt' }).click(),
    ]);
    expect(await readFile(await download.path(), 'utf8')).toBe('It broke');
    await expectSound(page);
    await button(panel, 'Closed').click();
    await see(page, 'No open tickets');
    expect(await ticketsOf(guild)).toEqual([
      {
        title: MARKUP,
        status: 'CLOSED',
        description: null,
        reporterEmail: 'customer@example.com',
        attachments: [{ name: 'log.txt' }],
      },
    ]);

    await button(panel, 'Delete log.txt').click();
    await button(dialogOf(page), 'Delete').click();
    await eventually(async () => (await ticketsOf(guild))[0].attachments, []);
    await button(panel, 'Delete the ticket').click();
    await button(dialogOf(page), 'Delete').click();
    await panel.waitFor({ state: 'detached' });
    expect(await ticketsOf(guild)).toEqual([]);
  });

  test('tickets follow a permission in one project, and two people’s edits of a text are merged or shown', async () => {
    const guild = await service.guild();
    await guild.close();
    const member = await guild.member({ permissions: ['VIEW_TASKS'] });
    const path = `${guild.path}/projects/default/tickets`;
    const { id } = await guild.owner.ok.post(path, { title: 'Refund', description: 'one\ntwo' });
    const describe = (description) => guild.owner.ok.put(`${path}/${id}`, { description });
    const page = await signedIn(member, `/g/${guild.id}/tickets/${id}`);
    await see(page, 'You may not see tickets');
    const entry = sidebarOf(page).getByRole('link', { name: 'Tickets' });
    expect(await entry.count()).toBe(0);
    await guild.owner.ok.put(`${guild.path}/permissions/grant`, {
      user_id: member.id,
      project_id: guild.project.id,
      permission: 'MANAGE_TICKETS',
    });
    await entry.waitFor();

    const details = field(page, 'Details');
    await details.fill('ONE\ntwo');
    await describe('one\nTWO');
    await button(page, 'Save').click();
    await see(page, 'The ticket is saved.');
    expect(await details.inputValue()).toBe('ONE\nTWO');

    await details.fill('mine\nTWO');
    await describe('theirs\nTWO');
    await button(page, 'Save').click();
    await eventually(() => field(page, 'Their version').inputValue(), 'theirs\nTWO');
    expect((await ticketsOf(guild))[0].description).toBe('theirs\nTWO');
    await button(page, 'Save').click();
    await eventually(async () => (await ticketsOf(guild))[0].description, 'mine\nTWO');

    await eventually(() => field(page, 'Their version').count(), 0);
    await field(page, 'Title').fill('My title');
    await guild.owner.ok.put(`${path}/${id}`, { title: 'Their title' });
    await button(page, 'Save').click();
    expect(await field(page, 'Their title').inputValue()).toBe('Their title');
    expect((await ticketsOf(guild))[0].title).toBe('Their title');
    await button(page, 'Save').click();
    await field(page, 'Their title').waitFor({ state: 'detached' });
    expect((await ticketsOf(guild))[0].title).toBe('My title');

    await details.fill('Precious');
    await guild.owner.ok.delete(`${path}/${id}`);
    await eventually(() => field(page, 'Your unsaved details').inputValue(), 'Precious');
  });

  test('a text that someone saves in the same instant is kept, also by one who types on', async () => {
    const guild = await service.guild();
    const path = `${guild.path}/projects/default/tickets`;
    const { id } = await guild.owner.ok.post(path, { title: 'Refund', description: 'one\ntwo' });
    const stored = async () => (await ticketsOf(guild))[0].description;
    const page = await signedIn(guild.owner, `/g/${guild.id}/tickets/${id}`);
    const details = field(page, 'Details');
    let isFirst = true;
    await page.route('**/graphql', async (route) => {
      if (isFirst && route.request().postData()?.includes('mutation UpdateTicket(')) {
        isFirst = false;
        await guild.owner.ok.put(`${path}/${id}`, { description: 'one\nTWO' });
        await details.fill('ONE!\ntwo');
      }
      await route.fallback();
    });
    await details.fill('ONE\ntwo');
    await button(page, 'Save').click();
    await see(page, 'The ticket is saved.');
    expect(await stored()).toBe('ONE\nTWO');
    await button(page, 'Save').click();
    await eventually(stored, 'ONE!\nTWO');

    await field(page, 'Title').fill('Mine');
    await page.route('**/graphql', async (route) => {
      if (route.request().postData()?.includes('"Mine"'))
        await guild.owner.ok.put(`${path}/${id}`, { title: 'Theirs' });
      await route.fallback();
    });
    await page.locator('form [type=submit]:not([aria-busy=true])').click();
    expect(await field(page, 'Their title').inputValue()).toBe('Theirs');
  });
}
