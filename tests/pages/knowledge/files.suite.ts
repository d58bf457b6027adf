import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { filesOf, PNG } from '../../support/files';
import { button, enter, eventually, field, fromMenu, see } from '../browser';
import { dialog, expectSound, handOver, hasLoaded, link, MARKUP, PHONE, viewerOf } from './support';

async function namesIn(guild, folder) {
  const { folders, files } = await guild.owner.ok.get(
    `${guild.path}/files${folder ? `?folder_id=${folder.id}` : ''}`,
  );
  return [...folders, ...files].map(({ name }) => name).sort();
}

export function filesSuite({ service, signedIn }) {
  test('a member drops files, previews, renames, moves and deletes them', async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner, `/g/${guild.id}/files`);
    await see(page, 'No files yet');
    await button(page, 'New folder').click();
    await enter(field(page, 'Name'), MARKUP);
    await link(page, MARKUP).waitFor();
    await handOver(page.locator('.drop-zone'), 'drop', [
      ['plan.png', 'image/png', PNG],
      ['notes.txt', 'text/plain', 'Hello'],
    ]);
    await eventually(() => namesIn(guild), [MARKUP, 'notes.txt', 'plan.png']);
    const [folder] = (await guild.owner.ok.get(`${guild.path}/files`)).folders;

    await link(page, 'plan.png').click();
    await hasLoaded(page, '.file-preview img');
    await expectSound(page);
    await page.keyboard.press('Escape');
    await fromMenu(page, 'Actions for notes.txt', 'Rename…');
    await field(page, 'Name').pressSequentially('minutes\n');
    await fromMenu(page, 'Actions for minutes.txt', 'Move…');
    await button(dialog(page), MARKUP).click();
    await button(page, 'Move here').click();
    await link(page, 'minutes.txt').waitFor({ state: 'detached' });
    const row = (name) => page.locator('.entry-list > li', { hasText: name });
    await row('plan.png').dragTo(row(MARKUP));
    await eventually(() => namesIn(guild, folder), ['minutes.txt', 'plan.png']);

    await link(page, MARKUP).click();
    await fromMenu(page, 'Actions for plan.png', 'Delete…');
    await button(page, 'Delete').click();
    await eventually(() => namesIn(guild, folder), ['minutes.txt']);
    await link(page, 'All files').click();
    await fromMenu(page, `Actions for ${MARKUP}`, 'Rename…');
    await enter(field(page, 'Name'), 'Old');
    await fromMenu(page, 'Actions for Old', 'Delete…');
    await button(page, 'Delete').click();
    await see(page, 'No files yet');
    await page.goBack();
    await see(page, 'This folder was deleted');
  });

  test('a directory that is dropped becomes a folder, with all that it holds', async () => {
    const guild = await service.guild();
    const directory = path.join(service.storage.env.DATA_DIR, 'Brand');
    await mkdir(path.join(directory, 'Logos'), { recursive: true });
    await writeFile(path.join(directory, 'Logos', 'mark.png'), PNG);
    const page = await signedIn(guild.owner, `/g/${guild.id}/files`);
    await see(page, 'No files yet');
    const screen = await page.context().newCDPSession(page);
    const data = { items: [], files: [directory], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await screen.send('Input.dispatchDragEvent', { type, x: 700, y: 500, data });

    await link(page, 'Brand').click();
    await link(page, 'Logos').click();
    await hasLoaded(page, 'img.thumbnail');
    expect(await namesIn(guild, { id: page.url().split('/').at(-1) })).toEqual(['mark.png']);
  });

  test('an upload shows its progress, says why it failed, and is stored once when it is tried again', async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner, `/g/${guild.id}/files`, PHONE);
    await see(page, 'No files yet');
    const choose = (name, buffer) =>
      page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
    await choose('big.txt', Buffer.alloc(100_001));
    await see(page, 'The file is larger than');
    await expectSound(page);
    await button(page, 'Cancel big.txt').click();

    // The service gets the first try whole, and its answer is lost.
    await page.evaluate(() => {
      const { send } = XMLHttpRequest.prototype;
      XMLHttpRequest.prototype.send = function (body) {
        XMLHttpRequest.prototype.send = send;
        Object.defineProperty(this, 'response', { value: null });
        window.sendNow = () => send.call(this, body);
      };
    });
    await choose('once.txt', Buffer.from('Hello'));
    await page.getByRole('progressbar', { name: 'once.txt' }).waitFor();
    await page.evaluate(() => window.sendNow());
    await button(page, 'Try again').click();
    await page.getByRole('region', { name: 'Uploads' }).waitFor({ state: 'detached' });
    expect(await namesIn(guild)).toEqual(['once.txt']);
  });

  test('a viewer sees all of a long folder live, downloads what is released, and can change nothing', async () => {
    const guild = await service.guild();
    const files = filesOf(guild);
    for (let number = 1; number <= 101; number++) await files.newFolder({ name: `Week ${number}` });
    const infected = await files.upload('Bad', 'setup.exe');
    await service.sql(`update files set scan_status = 'INFECTED', signature = 'Test.Marker' where id = $1`, [
      infected.id,
    ]);
    const viewer = await viewerOf(guild);
    const page = await signedIn(viewer, `/g/${guild.id}/files`, PHONE);
    await button(page, 'Show more (2 left)').click();
    await see(page, 'Blocked: malware');
    expect(await button(page, /Upload|New folder|Actions/).count()).toBe(0);
    await link(page, 'setup.exe').click();
    await see(page, 'found Test.Marker in it');
    expect(await button(page, 'Download').count()).toBe(0);
    await page.keyboard.press('Escape');

    await field(page, 'Find in this folder').fill('.');
    await files.upload('Hello', 'hello.txt');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      fromMenu(page, 'Actions for hello.txt', 'Download'),
    ]);
    expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toBe('Hello');
    await expectSound(page);

    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: viewer.id, preset: 'none' });
    await see(page, 'You may not see files here');
  });
}
