import { filesOf } from '../../support/files';
import { isLive } from '../board-page';
import { button, choose, eventually, field, see } from '../browser';
import { cellsOf, expectUsable, finish, settingsOf } from './support';

const namesOn = async (page) => (await cellsOf(page)).map(([name]) => name);

export function storageSuite({ service, signedIn }) {
  test('the largest files are listed as they come, and the chosen ones deleted', async () => {
    const guild = await service.guild();
    const files = filesOf(guild);
    await files.upload('x'.repeat(3000), '<b>old.txt');
    await files.upload('x'.repeat(1000), 'keep.txt');
    const page = await signedIn(guild.owner, settingsOf(guild, 'storage'));
    await isLive(page);
    await files.onTask(await guild.newTask(), 'x'.repeat(2000), 'log.txt');
    await eventually(() => namesOn(page), ['<b>old.txt', 'log.txt', 'keep.txt']);
    await see(page, /^6 kB of/);

    for (const name of ['<b>old.txt', 'log.txt']) await field(page, name).check();
    await expectUsable(page);
    await button(page, 'Delete selected').click();
    await finish(page, 'Delete for good');
    await see(page, 'Deleted 2 files, which frees 5 kB.');
    expect((await files.usage()).total_bytes).toBe(1000);
    await choose(page, 'Kind of file', 'Task attachments');
    await see(page, 'There are no files here.');
  });

  test('a member sees and deletes only what they may, and is told of the rest', async () => {
    const guild = await service.guild();
    const files = filesOf(guild);
    await guild.close();
    const own = await guild.newProject();
    const member = await guild.member({ permissions: ['VIEW_TASKS', 'VIEW_FILES'] });
    await guild.owner.ok.put(`${guild.path}/permissions/grant`, {
      user_id: member.id,
      permission: 'EDIT_TASKS',
      project_id: own.id,
    });
    await files.upload('xxx', 'shared.txt');
    await files.onTask(await guild.newTask(), 'xx', 'theirs.txt');
    await files.onTask(await guild.newTask({ project_id: own.id }), 'x', 'own.txt');
    await files.onTicket(await files.newTicket(), 'xxxx', 'hidden.txt');

    const page = await signedIn(member, settingsOf(guild, 'storage'));
    await see(page, 'Out of your sight');
    expect(await field(page, 'shared.txt').count()).toBe(0);
    await field(page, 'Select all').check();
    await button(page, 'Delete selected').click();
    await button(page, 'Delete for good').click();
    await see(page, 'You may not delete 1 file of those that you chose.');
    expect(await namesOn(page)).toEqual(['shared.txt', 'theirs.txt']);
    expect((await files.usage()).total_bytes).toBe(9);
  });
}
