import { readFile } from 'node:fs/promises';
import { DAY } from '../../../src/platform/clock';
import { healthOf } from '../../operations/read-health';
import { MARKER, SIGNATURE, startClamd } from '../../support/clamd';
import { filesOf } from '../../support/files';
import { isLive } from '../board-page';
import { button, eventually, see } from '../browser';
import { expectUsable, finish, region, rowOf, settingsOf } from './support';

export function healthSuite({ service, signedIn }) {
  test('an item is acknowledged, snoozed and reactivated, while a viewer can only watch', async () => {
    const guild = await service.guild();
    const { path, itemOf } = healthOf(guild);
    const ignored = async () => (await guild.owner.ok.get(path)).ignored;
    const { title } = await itemOf('MAIL_NOT_CONFIGURED');
    const watcher = await signedIn(
      await guild.member({ permissions: ['VIEW_WORKSPACE_HEALTH'] }),
      settingsOf(guild, 'health'),
    );
    await isLive(watcher);
    const page = await signedIn(guild.owner, settingsOf(guild, 'health'));

    await button(rowOf(page, title), 'Acknowledge').click();
    await see(region(watcher, 'Set aside'), title);
    expect(await ignored()).toMatchObject([{ title, state: 'ignored' }]);
    expect(await watcher.getByRole('main').getByRole('button').count()).toBe(0);
    await see(region(page, 'History'), 'Acknowledged by Owner');
    await expectUsable(page);

    await button(page, 'Reactivate').click();
    await button(rowOf(page, title), 'Snooze').click();
    await page.getByRole('menuitem', { name: 'For a week' }).click();
    await see(page, 'Snoozed until');
    expect(Date.parse((await ignored())[0].snoozed_until)).toBe(service.clock.time + 7 * DAY);
    await button(page.locator('.toast', { hasText: 'Snoozed for a week.' }), 'Undo').click();
    await eventually(ignored, []);

    await see(await signedIn(await guild.member(), settingsOf(guild, 'health')), 'not open to you');
  });
}

export function scanningSuite({ service, signedIn }, program) {
  let clamd;
  beforeAll(async () => {
    clamd = await startClamd(program, { StreamMaxLength: 100 });
    await service.restart({ env: { ...service.options.env, ...clamd.env } });
  });
  afterAll(async () => {
    await service.settle();
    await clamd.remove();
  });

  test('failed scans are retried, and malware is reported, exported and deleted', async () => {
    const guild = await service.guild();
    const files = filesOf(guild);
    const page = await signedIn(guild.owner, settingsOf(guild, 'health'));
    await see(page, 'No file is blocked.');
    await isLive(page);
    await files.upload(MARKER, '<b>invoice.pdf');
    const large = await files.upload('x'.repeat(500));
    await see(rowOf(region(page, 'Blocked malware'), '<b>invoice.pdf'), SIGNATURE);
    await see(region(page, 'Virus scans'), '1 failed');
    await expectUsable(page);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export as CSV').click(),
    ]);
    expect(await readFile(await download.path(), 'utf8')).toContain(SIGNATURE);
    await button(page, 'Delete').click();
    await finish(page, 'Delete for good');
    expect((await files.usage()).total_bytes).toBe(500);

    await clamd.stop();
    await clamd.configure({});
    await clamd.start();
    await button(page, 'Retry failed scans').click();
    await see(page, 'Queued 1 file for another scan.');
    await eventually(async () => (await guild.owner.get(await files.signedUrl(large))).status, 200);
  });
}
