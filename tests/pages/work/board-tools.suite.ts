import { card, expectCards, panelOf } from '../board-page';
import { button, eventually, field, fromMenu } from '../browser';
import { newTasks, reader } from './work-page';

export function boardToolsSuite({ service, signedIn }) {
  const textsOf = async (guild) => (await guild.owner.ok.get(guild.tasks)).tasks.map(({ text }) => text);

  test('a column is sorted for everyone and put back, but not by a reader', async () => {
    const guild = await service.guild();
    await newTasks(guild, [{ text: 'B' }, { text: 'A' }, { text: 'D', status: 1 }, { text: 'C', status: 1 }]);
    const [page, theirs] = [await signedIn(guild.owner), await signedIn(await reader(guild))];
    await fromMenu(page, 'Sort To do', 'Title, A to Z');
    await eventually(() => textsOf(guild), [...'ABDC']);
    await button(page, 'Undo').click();
    await eventually(() => textsOf(guild), [...'BADC']);
    await expectCards(theirs, 'To do', ['B', 'A']);
    expect(await button(theirs, /^Sort /).count()).toBe(0);
  });

  test('pasted lines become tasks, and a filter outlives a reload in an open task', async () => {
    const guild = await service.guild();
    const page = await signedIn(guild.owner);
    await field(page, 'Add a task to In progress').evaluate((input) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', '- [ ] Buy milk\r\n\r\n2. Buy eggs\r\n-5 degrees');
      input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    });
    await button(page, 'Add').click();
    await expectCards(page, 'In progress', ['Buy milk', 'Buy eggs', '-5 degrees']);
    expect(await textsOf(guild)).toEqual(['Buy milk', 'Buy eggs', '-5 degrees']);

    await field(page, 'Search tasks').fill('buy');
    await card(page, 'Buy eggs').click();
    await page.reload();
    await button(panelOf(page), 'Close').click();
    await expectCards(page, 'In progress', ['Buy milk', 'Buy eggs']);
  });
}
