import { PNG } from '../../support/files';
import { button, eventually, field, fromMenu, loseAnswerTo, option, see } from '../browser';
import { editor, expectSound, handOver, hasLoaded, linesIn, newDocument, PHONE } from './support';

/** Keeps a page's saves from reaching the service, until the returned function is called. */
async function cutSaves(page) {
  const cut = (route) =>
    route.request().postData()?.includes('mutation SaveDocument(') ? route.abort() : route.fallback();
  await page.route('**/graphql', cut);
  return async () => {
    await page.unroute('**/graphql', cut);
    await editor(page).press('Control+s');
  };
}

async function typeAt(page, key, text) {
  await editor(page).press(key);
  await page.keyboard.type(text);
}

export function writingSuite({ service, signedIn }) {
  async function writing(content, options) {
    const guild = await service.guild();
    const document = await newDocument(guild, { content });
    const ada = await guild.member({ name: 'Ada Lovelace' });
    const page = await signedIn(guild.owner, `${document.href}?view=edit`, options);
    await editor(page).waitFor();
    return { guild, document, ada, page };
  }

  test('two people type in one paragraph at once, and Undo takes back only one’s own', async () => {
    const { document, ada, page } = await writing('one two three');
    const hers = await signedIn(ada, `${document.href}?view=edit`);
    await editor(hers).waitFor();
    const mend = await cutSaves(page);
    await typeAt(page, 'Control+End', ' four');
    await typeAt(hers, 'Control+Home', 'zero ');
    await eventually(document.content, 'zero one two three');
    await mend();
    await eventually(() => linesIn(page), ['zero one two three four']);
    await page.keyboard.type('!');
    await page.keyboard.press('Control+s');
    await eventually(() => linesIn(hers), ['zero one two three four!']);

    await hers.keyboard.press('Control+z');
    await hers.keyboard.press('Control+s');
    await eventually(document.content, 'one two three four!');
  });

  test('a typist’s saves are far apart, others’ words still come, and leaving the editor saves at once', async () => {
    const { document, ada, page } = await writing('Top\n\n');
    const saveState = page.locator('.document-bar [role=status]');
    // The rest after a save never ends.
    await page.evaluate(() => void (performance.now = () => 1));
    await typeAt(page, 'Control+End', 'A');
    await eventually(document.content, 'Top\n\nA');
    await page.keyboard.type('B');
    await ada.ok.put(document.path, { content: 'Hers\n\nA' });
    await eventually(() => linesIn(page), ['Hers', '', 'AB']);
    expect(await saveState.textContent()).toBe('Saving soon');
    expect(await document.content()).toBe('Hers\n\nA');

    await button(page, 'More').click();
    await eventually(document.content, 'Hers\n\nAB');
    await eventually(() => saveState.textContent(), 'Saved');
  });

  test.each([
    ['Keep both', 'Meet on Monday\nMeet on Sunday'],
    ['Keep mine', 'Meet on Sunday'],
    ['Keep theirs', 'Meet on Monday'],
  ])('when both change one word, %s keeps the other edits of both', async (choice, kept) => {
    const { document, ada, page } = await writing('Top\n\nMeet on day\n\nEnd', PHONE);
    const mend = await cutSaves(page);
    await editor(page).fill('Top, mine\n\nMeet on Sunday\n\nEnd');
    await ada.ok.put(document.path, { content: 'Top\n\nMeet on Monday\n\nEnd, hers' });
    await mend();
    await see(page, 'Someone else changed the same words');
    expect(await document.content()).toBe('Top\n\nMeet on Monday\n\nEnd, hers');
    if (choice === 'Keep both') await expectSound(page);

    await button(page, choice).click();
    await eventually(document.content, `Top, mine\n\n${kept}\n\nEnd, hers`);
  });

  test('text outlives a cut before the save, a reload, a lost answer and leaving the page', async () => {
    const { document, page } = await writing('');
    const mend = await cutSaves(page);
    await page.keyboard.type('Un');
    await see(page, 'Waiting to save');
    await page.reload();
    await eventually(() => linesIn(page), ['Un']);
    await mend();
    await eventually(document.content, 'Un');

    await loseAnswerTo(page, 'SaveDocument');
    await typeAt(page, 'Control+End', 'break');
    await page.keyboard.press('Control+s');
    await eventually(document.content, 'Unbreak');
    await page.keyboard.type('able');
    await page.getByRole('link', { name: 'Files' }).click();
    await eventually(document.content, 'Unbreakable');
  });

  test('unsaved text can be copied after the right to edit is taken away, or the document deleted', async () => {
    const guild = await service.guild();
    const document = await newDocument(guild);
    const page = await signedIn(await guild.member(), `${document.href}?view=edit`);
    await cutSaves(page);
    await editor(page).pressSequentially('Precious');
    await guild.owner.ok.put(`${guild.path}/permissions/preset`, { role_id: guild.id, preset: 'viewer' });
    await see(page, 'You may no longer edit this document.');
    expect(await editor(page).count()).toBe(0);

    await guild.owner.ok.delete(document.path);
    await see(page, 'This document was deleted');
    expect(await field(page, 'Your text').inputValue()).toBe('Precious');
  });

  test('a checklist is ticked where it is read, by keyboard too', async () => {
    const { document, page } = await writing('```\n- [ ] code\n```\n\n- [ ] Tea\n  - [x] Milk [ ]');
    await page.keyboard.press('Control+Enter');
    await field(page, 'Milk [ ]').press('Space');
    await page.locator('[data-line]:focus:not([checked])').waitFor();
    await field(page, 'Tea').click();
    await eventually(document.content, '```\n- [ ] code\n```\n\n- [x] Tea\n  - [ ] Milk [ ]');
  });

  test('a mention notifies, a pasted image is stored and shown, and another file is refused', async () => {
    const { guild, document, ada, page } = await writing('');
    await page.keyboard.insertText(`<@${ada.id}>`);
    await eventually(() => editor(page).textContent(), '@Ada Lovelace');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('Ask @lov');
    await option(page, 'Ada Lovelace').waitFor();
    await page.keyboard.press('Enter');
    await handOver(editor(page), 'paste', [
      ['notes.txt', 'text/plain', 'Hello'],
      ['plan.png', 'image/png', PNG],
    ]);
    await see(page, 'notes.txt was not added.');
    const images = async () => (await guild.owner.ok.get(`${document.path}/images`)).images;
    await eventually(images, [expect.objectContaining({ name: 'plan.png' })]);
    await hasLoaded(page, '.inline-image');
    await button(page, 'Done').click();
    await eventually(document.content, `Ask @Ada Lovelace \n\n![plan](${(await images())[0].url})\n`);
    await service.settle();
    expect((await ada.ok.get(`${guild.path}/notifications`)).notifications).toMatchObject([
      { kind: 'mentioned' },
    ]);

    await hasLoaded(page, '.prose img');
    expect(await page.locator('.mention').textContent()).toBe('@Ada Lovelace');
    await fromMenu(page, 'More', 'Images…');
    await button(page, 'Delete plan.png').click();
    await button(page, 'Delete').click();
    await see(page, 'It has no images.');
    expect(await images()).toEqual([]);
  });
}
