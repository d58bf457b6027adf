import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { importsOf, sheetOf, tasksIn } from '../transfer/importing';
import { button, choose, expectAccessible, field, overflowOf, see } from './browser';

const link = (page, name) => page.getByRole('link', { name });

/** Drops a file that is the same each time, as one on a disk is. */
async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name, { lastModified: 1 }));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.getByText('Drop a file here').dispatchEvent('drop', { dataTransfer });
}

/** Answers the next start of an import with `answer`, and lets all else through. */
async function onNextStart(page, answer) {
  let isUsed = false;
  await page.route('**/graphql', (route) => {
    if (isUsed || !route.request().postData()?.includes('mutation StartImport(')) return route.fallback();
    isUsed = true;
    return answer(route);
  });
}

async function exported(page, label) {
  const download = page.waitForEvent('download');
  await button(page, label).click();
  return readFileSync(await (await download).path());
}

export function transferSuite({ service, signedIn }) {
  test('an empty board leads to an import, which is corrected, opened, and undone by someone else', async () => {
    const guild = await service.guild();
    const admin = await guild.member({ preset: 'admin', name: 'Bo Müller' });
    const page = await signedIn(guild.owner);
    const other = await signedIn(admin, `/g/${guild.id}/import`);
    await link(page, 'Bring it in').click();
    const chooser = page.waitForEvent('filechooser');
    await button(page, 'Choose a file').click();
    await (await chooser).setFiles('tests/transfer/samples/jira.csv');
    await see(page, 'Jira export. Nothing is imported yet.');
    await see(page, 'These columns were left out: "Project key"');
    await choose(page, 'Read Sprint as', 'Labels');
    await see(page.getByRole('region', { name: 'The first tasks' }), 'Sprint 7');
    await choose(page, 'Status of Selected', 'In progress');
    await choose(page, 'Member for Müller, Bo', 'Bo Müller');
    await expectAccessible(page);

    await link(page, 'Members').click();
    await page.goBack();
    await see(button(page, 'Member for Müller, Bo'), 'Bo Müller');
    await field(page, 'Project name').fill('Billing');
    await button(page, 'Import 5 tasks').dblclick();
    await see(page, 'The import is done. It added 5 tasks.');
    expect((await tasksIn(guild)).slice(0, 2)).toMatchObject([
      { external_id: 'PAY-1', status: 1 },
      { assigned_user_ids: [admin.id] },
    ]);
    await page.reload();
    await link(page, 'Open the board').click();
    await see(page.getByRole('heading', { level: 1 }), 'Billing');
    await see(page, 'Refund a payment');
    await page.goBack();

    await link(other, 'Report on jira.csv').click();
    await button(other, 'Undo').click();
    await button(other, 'Undo the import').click();
    await see(page, 'This import was undone.');
    expect(await tasksIn(guild)).toEqual([]);
    await page.goBack();
    await see(page, /^Undone · 5 tasks/);
  });

  test('on a phone, an unclear file is asked about, and the answers outlive a reload', async () => {
    const guild = await service.guild();
    const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
    const page = await signedIn(guild.owner, `/g/${guild.id}/import`, phone);
    await drop(page, 'cut.json', '{"cards": [');
    await see(page.getByRole('alert'), 'The file must be valid JSON');
    await button(page, 'Choose another file').tap();

    const file = Buffer.from('Was;Wann\nT\xfcr streichen;03/04/2027', 'latin1');
    await drop(page, 'Haus.csv', file);
    await choose(page, 'Encoding', 'Western European (windows-1252)');
    await choose(page, 'Column of titles', 'Column A');
    await see(page, 'If it is a task, set “Header row” to 0.');
    await choose(page, 'Read Wann as', 'Deadline');
    await see(page, 'One is "03/04/2027" in row 2.');
    await choose(page, 'Order of dates', 'Day first');
    await page.reload();
    await drop(page, 'Haus.csv', file);
    await see(page, 'due 2027-04-03');
    expect(await overflowOf(page)).toBe(0);
    await button(page, 'Import 1 task').tap();
    await see(page, 'It added 1 task.');
    expect(await tasksIn(guild)).toMatchObject([{ text: 'Tür streichen', deadline: '2027-04-03' }]);
  });

  test('an import is made once, though the connection is cut before it and after it', async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner, `/g/${guild.id}/import`);
    await button(page, 'Choose a file').waitFor();
    await page.context().setOffline(true);
    await drop(page, 'Tasks.csv', sheetOf(3));
    await see(page, 'The server could not be reached.');
    await page.context().setOffline(false);
    await button(page.getByRole('alert'), 'Try again').click();

    await onNextStart(page, (route) => route.abort());
    await button(page, 'Import 3 tasks').click();
    await see(page, 'It is safe to try again.');
    // The service gets it, and the page is told that the connection broke.
    await page.evaluate(() =>
      Object.defineProperty(XMLHttpRequest.prototype, 'response', { get: () => null }),
    );
    const answered = page.waitForResponse((response) => response.request().headers()['idempotency-key']);
    await button(page, 'Import 3 tasks').click();
    await answered;
    await see(page, 'It is safe to try again.');

    await page.reload();
    await link(page, 'Report on Tasks.csv').waitFor();
    await drop(page, 'Tasks.csv', sheetOf(3));
    await button(page, 'Import 3 tasks').click();
    await see(page, 'It added 3 tasks.');
    expect((await guild.owner.ok.get(importsOf(guild).path)).imports).toHaveLength(1);
  });

  test('an archive is imported from the page', async () => {
    const [from, to] = [await service.guild(), await service.guild()];
    await importsOf(from).run(sheetOf(2), { project_name: 'Yard' });
    const page = await signedIn(from.owner, `/g/${from.id}/import`);
    const archive = await exported(page, 'Export');
    const other = await signedIn(to.owner, `/g/${to.id}/import`);
    await drop(other, 'Yard.tar.gz', archive);
    await see(other, 'An archive brings its own projects.');
    await button(other, 'Import 2 tasks').click();
    await see(other, 'It added 2 tasks.');
    await link(other, 'Back to the workspace').click();
    await link(other, 'Yard').waitFor();
  });

  test('whoever loses the permission to import is told, and can still export', async () => {
    const guild = await service.guild();
    await importsOf(guild).run('Title\nSweep the yard', { project_id: 'default' });
    const admin = await guild.member({ preset: 'admin' });
    const page = await signedIn(admin);
    await link(page, 'Settings').click();
    await link(page, 'Import and export').click();
    await drop(page, 'Tasks.csv', sheetOf(1));
    await button(page, 'Import 1 task').waitFor();
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { user_id: admin.id, preset: 'member' });
    await see(page, 'Importing needs the permission to manage projects.');

    expect(gunzipSync(await exported(page, 'Export')).toString()).toContain('Sweep the yard');
    expect((await exported(page, 'Export as CSV')).toString()).toContain('1,Sweep the yard');
  });
}
