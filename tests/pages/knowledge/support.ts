import { expectAccessible, overflowOf } from '../browser';

export const MARKUP = '<img src=x onerror=alert(1)><b>x</b>';

export const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' };

export const link = (within, name) => within.getByRole('link', { name, exact: true });

export const dialog = (page) => page.locator('.dialog');

export const editor = (page) => page.getByRole('textbox', { name: 'Text', exact: true });

export const linesIn = (page) => editor(page).locator('.cm-line').allTextContents();

export async function newDocument(guild, fields = {}) {
  const body = { project_id: 'default', title: 'Handbook', content: '', ...fields };
  const { id } = await guild.owner.ok.post(`${guild.path}/documents`, body);
  const path = `${guild.path}/documents/${id}`;
  const read = () => guild.owner.ok.get(path);
  return {
    id,
    path,
    read,
    content: async () => (await read()).content,
    href: `/g/${guild.id}/documents/${id}`,
  };
}

export async function viewerOf(guild) {
  await guild.close();
  return guild.member({ preset: 'viewer' });
}

/** It fits its screen, no user's markup has become an element, and axe finds nothing serious. */
export async function expectSound(page) {
  expect(await overflowOf(page)).toBe(0);
  expect(await page.locator('b, img[src=x]').count()).toBe(0);
  await expectAccessible(page);
}

/** Pastes or drops files, each given as `[name, type, bytes]`. */
export const handOver = (target, how, files) =>
  target.evaluate(
    (element, [how, files]) => {
      const data = new DataTransfer();
      for (const [name, type, bytes] of files)
        data.items.add(new File([new Uint8Array(bytes)], name, { type }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      element.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    [how, files.map(([name, type, bytes]) => [name, type, [...Buffer.from(bytes)]])],
  );

export const hasLoaded = (page, selector) =>
  page.waitForFunction((selector) => document.querySelector(selector)?.naturalWidth > 0, selector);
