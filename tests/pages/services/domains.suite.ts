import { filesOf, freeHost, PNG } from '../../support/files';
import { isLive } from '../board-page';
import { button, eventually, field, see } from '../browser';
import { dialogOf, expectUsable, finish, MARKUP, settingsOf } from './support';

export function domainsSuite({ service, signedIn, txtRecords }) {
  test('one is claimed, verified, branded and deleted', async () => {
    const [guild, host] = [await service.guild(), freeHost()];
    const domains = async () => (await guild.owner.ok.get(filesOf(guild).domains)).domains;
    const page = await signedIn(guild.owner, settingsOf(guild, 'domains'));
    await button(page, 'New domain').click();
    await field(page, 'Host name').fill(host);
    await field(page, 'Name on its pages').fill(MARKUP);
    await field(page, 'Colour').fill('greenish');
    await button(page, 'Add domain').click();
    await see(dialogOf(page), /^Colour must/);
    await field(page, 'Colour').fill('teal');
    await finish(page, 'Add domain');
    await see(page, MARKUP);

    await button(page, 'Check the record').click();
    await see(page, 'At the last check');
    await expectUsable(page);
    txtRecords.set(await field(page, 'Record name').inputValue(), [
      await field(page, 'Record value').inputValue(),
    ]);
    await button(page, 'Check the record').click();
    await see(page, `${host} is verified.`);

    const sendLogo = (buffer) =>
      field(page, 'Logo file').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
    await sendLogo(Buffer.from('Not an image'));
    await see(page.getByRole('alert'), /PNG/);
    await sendLogo(PNG);
    await eventually(() => page.getByAltText('The logo').evaluate((image) => image.naturalWidth), 1);
    await button(page, 'Edit').click();
    await field(page, 'Name on its pages').fill('Studio');
    await finish(page, 'Save domain');
    expect(await domains()).toMatchObject([
      { verified: true, name: 'Studio', primary_color: '#008080', logo_url: expect.any(String) },
    ]);

    await button(page, 'Remove the logo').click();
    await finish(page, 'Remove logo');
    expect((await domains())[0].logo_url).toBeUndefined();
    await button(page, 'Delete').click();
    await finish(page, 'Delete domain');
    expect(await domains()).toEqual([]);
  });

  test('the page follows others’ domains, and closes when its right is taken away', async () => {
    const guild = await service.guild();
    const member = await guild.member({ permissions: ['MANAGE_PAGES'] });
    const page = await signedIn(member, settingsOf(guild, 'domains'));
    await isLive(page);
    await see(page, (await filesOf(guild).newDomain()).domain);
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: member.id, preset: 'none' });
    await see(page, 'not open to you');
  });
}
