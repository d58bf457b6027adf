import { button, enter, eventually, field, fromMenu, see } from '../browser';
import { dialog, editor, expectSound, link, MARKUP, newDocument, PHONE, viewerOf } from './support';

const listOf = async (guild, kind) => (await guild.owner.ok.get(`${guild.path}/${kind}`))[kind];

export function documentsSuite({ service, signedIn, visitor }) {
  test('a member makes a topic, writes a document in it, labels, publishes and moves it', async () => {
    const guild = await service.guild();
    const other = await guild.newProject({ name: 'Operations' });
    const label = await guild.owner.ok.post(`${guild.path}/labels`, { name: 'Policy' });
    const page = await signedIn(guild.owner, `/g/${guild.id}/documents`);
    await see(page, 'No documents yet');
    await button(page, 'New topic').click();
    await enter(field(page, 'Name'), MARKUP);
    await see(page, 'No documents in this topic yet');
    await button(page, 'New document').click();
    await enter(field(page, 'Title'), `Rota ${MARKUP}`);
    await editor(page).pressSequentially('Refill it? ');
    await page.keyboard.press('Control+b');
    await page.keyboard.type('Yes');
    await button(page, 'Preview').click();
    await page.getByRole('region', { name: 'Preview' }).locator('strong', { hasText: 'Yes' }).waitFor();
    await expectSound(page);

    const [topic] = await listOf(guild, 'topics');
    const stored = async () => (await listOf(guild, 'documents'))[0];
    const becomes = (fields) => eventually(stored, expect.objectContaining(fields));
    await button(page, 'Done').click();
    await becomes({ title: `Rota ${MARKUP}`, content: 'Refill it? **Yes**', topic_id: topic.id });

    await fromMenu(page, 'More', 'Labels…');
    await field(page, 'Policy').check();
    await button(page, 'Save').click();
    await becomes({ label_ids: [label.id] });

    await button(page, 'Share').click();
    await button(page, 'Publish').click();
    const guest = await visitor();
    await guest.goto(await field(page, 'Public address').inputValue());
    await see(guest, 'Refill it?');
    await page.keyboard.press('Escape');

    await fromMenu(page, 'More', 'Move…');
    await field(page, 'Place').selectOption({ label: 'Operations, in no topic' });
    await button(page, 'Move').click();
    await becomes({ project_id: other.id, is_public: true });
  });

  test('the history shows what a revision changed, and restores it', async () => {
    const guild = await service.guild();
    const document = await newDocument(guild, { content: 'We meet on Monday.' });
    const ada = await guild.member({ name: 'Ada' });
    await ada.ok.put(document.path, { content: `We meet on Friday.\n${MARKUP}` });
    const page = await signedIn(guild.owner, document.href, PHONE);
    await fromMenu(page, 'More', 'History');
    await page.locator('del', { hasText: 'Monday' }).waitFor();
    await page.locator('ins', { hasText: 'Friday' }).waitFor();
    await expectSound(page);

    await button(page, /Owner/).click();
    await button(page, 'Restore this revision').click();
    await page.locator('.prose', { hasText: 'We meet on Monday.' }).waitFor();
    expect(await document.content()).toBe('We meet on Monday.');
    expect((await guild.owner.ok.get(`${document.path}/revisions`)).revisions).toHaveLength(3);
  });

  test('documents and topics go to the bin, come back, and are deleted from there', async () => {
    const guild = await service.guild();
    const topic = await guild.owner.ok.post(`${guild.path}/topics`, { name: 'Old', project_id: 'default' });
    const [first, second] = [
      await newDocument(guild, { topic_id: topic.id }),
      await newDocument(guild, { title: 'Notes', topic_id: topic.id }),
    ];
    const page = await signedIn(guild.owner, first.href);
    await fromMenu(page, 'More', 'Move to the bin');
    await button(page, 'Undo').click();
    await see(page, '2 documents');
    await button(page, 'Rename or move the topic').click();
    await enter(field(page, 'Name'), 'Archive');
    await button(page, 'Move the topic to the bin').click();
    await see(page, '“Archive” is in the bin');

    await link(page, 'Bin').click();
    await button(page, 'Restore Notes').click();
    await link(page, 'Notes').waitFor();
    await expectSound(page);
    for (const name of ['Handbook', 'Archive']) {
      await button(page, `Delete ${name}`).click();
      await button(page, 'Delete for good').click();
      await dialog(page).waitFor({ state: 'detached' });
    }
    await see(page, 'The bin is empty');
    expect(await listOf(guild, 'documents')).toMatchObject([{ id: second.id, in_bin: false }]);
    expect(await listOf(guild, 'topics')).toEqual([]);
  });

  test('a viewer finds a document by its text, reads it live, and is offered no change', async () => {
    const guild = await service.guild();
    const document = await newDocument(guild, {
      title: MARKUP,
      content: `The registrar wants a fax. ${MARKUP}\n\n![Spy](https://example.test/a.png)`,
    });
    await newDocument(guild, { title: 'Other' });
    const page = await signedIn(await viewerOf(guild), `/g/${guild.id}/documents`, PHONE);
    await link(page, 'Other').waitFor();
    expect(await button(page, /New/).count()).toBe(0);
    await expectSound(page);
    await field(page, 'Search documents').fill('registrar');
    await eventually(() => page.locator('.document-list a').allTextContents(), [MARKUP]);

    await page.keyboard.press('Control+k');
    await field(page, 'Search or run a command').fill('fax');
    await page.getByRole('menuitem', { name: MARKUP }).click();
    await link(page, 'Spy').waitFor();
    await expectSound(page);

    await page.goto(`${document.href}?view=edit`);
    await link(page, 'Spy').waitFor();
    await guild.owner.ok.put(document.path, { content: 'Mail will do.' });
    await see(page, 'Mail will do.');
    expect(
      await editor(page)
        .or(button(page, /Edit|Share/))
        .count(),
    ).toBe(0);
    await button(page, 'More').click();
    expect(await page.getByRole('menuitem').allTextContents()).toEqual([
      'History',
      'Images…',
      'Download as Markdown',
    ]);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem').last().click(),
    ]);
    expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toBe(
      'Mail will do.',
    );
  });

  test('someone with rights to one project’s documents, and not to its board, can edit them', async () => {
    const guild = await service.guild();
    const document = await newDocument(guild);
    await guild.close();
    const writer = await guild.member({
      permissions: ['VIEW_DOCUMENTS', 'MANAGE_DOCUMENTS'],
      projectId: guild.project.id,
    });
    const page = await signedIn(writer, document.href);
    await button(page, 'Edit').click();
    await editor(page).pressSequentially('Mine');
    await eventually(document.content, 'Mine');
  });
}
