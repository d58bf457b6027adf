import { button, eventually, field, loseAnswerTo, overflowOf, see } from './browser';

export function formsSuite({ service, signedIn }) {
  test("settings send only what was changed, follow someone else's change, and outlive a reload and a cut", async () => {
    const guild = await service.guild({ name: 'Workshop' });
    const page = await signedIn(guild.owner, '/account/settings');
    await field(page, 'Name').fill('Studio');
    await page.reload();
    expect(await field(page, 'Name').inputValue()).toBe('Studio');

    await page.context().setOffline(true);
    await button(page, 'Save settings').click();
    await see(page, 'it is not known whether this was saved. It is safe to try again.');
    await guild.owner.ok.put(guild.path, { timezone: 'Asia/Tokyo' });
    await page.context().setOffline(false);
    await eventually(() => field(page, 'Time zone').inputValue(), 'Asia/Tokyo');
    expect(await field(page, 'Name').inputValue()).toBe('Studio');

    const sent = page.waitForRequest((request) => request.postData()?.includes('UpdateGuild'));
    await button(page, 'Save settings').click();
    expect((await sent).postDataJSON().variables.input).toEqual({ name: 'Studio' });
    await see(page, 'The settings are saved.');
    await guild.owner.ok.put(guild.path, { name: 'Atelier' });
    await page.reload();
    expect(await field(page, 'Name').inputValue()).toBe('Atelier');
  });

  test('a write whose answer was lost is made once, even after a reload', async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner, '/account/booking');
    await button(page, 'New link').click();
    await field(page, 'Name').fill('Intro call');
    await button(page, 'Remove these hours').first().dblclick();
    await loseAnswerTo(page, 'CreateLink');
    await button(page, 'Create link').click();
    await see(page, 'It is safe to try again.');

    await page.reload();
    await button(page, 'New link').click();
    await button(page, 'Create link').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    const { booking_links } = await guild.owner.ok.get(`/calendar/booking-links/${guild.id}`);
    expect(booking_links.map(({ name, availability }) => [name, availability.length])).toEqual([
      ['Intro call', 4],
    ]);
    await button(page, 'New link').click();
    expect(await field(page, 'Name').inputValue()).toBe('');
  });

  test('on a phone that forbids storage, a refusal is a sentence beside its field and a dialog keeps its draft', async () => {
    const guild = await service.guild();
    const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
    const page = await signedIn(guild.owner, '/account/members', phone);
    await button(page, 'Invite').waitFor();
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await button(page, 'Invite').tap();
    const people = field(page, 'Number of people');
    await people.fill('20000');
    await button(page, 'Create invitation').tap();
    await see(page.locator('.field'), 'Number of people must be at most 10000.');
    expect(await people.getAttribute('aria-invalid')).toBe('true');
    expect(await button(page, 'Close').boundingBox()).toMatchObject({ width: 44, height: 44 });
    expect(await overflowOf(page)).toBe(0);

    // As Chrome and as Safari send the Escape that ends a composition.
    for (const how of [{ isComposing: true }, { keyCode: 229 }])
      await people.dispatchEvent('keydown', { key: 'Escape', ...how });
    await people.fill('3000000000');
    await button(page, 'Create invitation').tap();
    await see(page.getByRole('alert'), /^(Number of people|Something here)/);
    await page.keyboard.press('Escape');
    await button(page, 'Invite').tap();
    expect(await people.inputValue()).toBe('3000000000');
    await button(page, 'Cancel').tap();
    await button(page, 'Invite').tap();
    expect(await people.inputValue()).toBe('1');

    await field(page, 'Email').fill('colleague@example.com');
    await button(page, 'Create invitation').tap();
    await see(page, 'This server has no mail server, so nothing was sent to colleague@example.com.');
    expect(await field(page, 'Invitation link').inputValue()).toContain('/invite/');
  });

  test('a permission that was taken away is said in words, and what it showed goes', async () => {
    const guild = await service.guild();
    const admin = await guild.member({ preset: 'admin' });
    await guild.owner.ok.post(`${guild.path}/invitations`, { email: 'private@example.com' });
    const page = await signedIn(admin, '/sign-in');
    await page.routeWebSocket(/graphql/, (socket) => socket.close());
    await page.goto('/account/members');
    await see(page, 'private@example.com');
    await button(page, 'Invite').click();
    // The page learns of it from the refusal, and no sooner.
    await page.route('**/graphql', async (route) => {
      if (route.request().postData().includes('mutation Invite('))
        await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: admin.id, preset: 'member' });
      await route.fallback();
    });
    await button(page, 'Create invitation').click();
    await page.getByText('private@example.com').waitFor({ state: 'detached' });
    await see(page, 'You do not have permission to manage members here.');
  });

  test('a message can be dismissed over a dialog', async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner, '/account/settings');
    await button(page, 'Save settings').click();
    await page.getByRole('link', { name: 'Members' }).click();
    await page.getByText('The settings are saved.').hover();
    await button(page, 'Invite').press('Enter');
    await page.getByRole('dialog').waitFor();
    await button(page, 'Dismiss').click();
    await button(page, 'Dismiss').waitFor({ state: 'detached' });
    expect(await page.getByRole('dialog').count()).toBe(1);
  });
}
