import { button, expectAccessible, field, overflowOf } from '../browser';

/** If a page took it for markup, its text would not be found, and the image would break the page's policy. */
export const MARKUP = '<img src=x onerror=alert(1)>';

export const settingsOf = (guild, section) => `/g/${guild.id}/settings/${section}`;

export const region = (page, name) => page.getByRole('region', { name, exact: true });

export const dialogOf = (page) => page.getByRole('dialog');

export const rowOf = (within, text) => within.getByRole('listitem').filter({ hasText: text });

/** The text of each cell in a table's body. */
export const cellsOf = (within) =>
  within
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Presses a dialog's button, and waits for the dialog to go. */
export async function finish(page, name) {
  await button(dialogOf(page), name).click();
  await dialogOf(page).waitFor({ state: 'detached' });
}

export const storedBy = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

/** Copies a secret from its dialog and closes that, after which the browser must hold it nowhere. */
export async function takeSecret(page, label) {
  const secret = await field(page, label).inputValue();
  await finish(page, 'Done');
  expect((await page.content()) + (await storedBy(page))).not.toContain(secret);
  return secret;
}

/** Checks the page as it is, and then on a phone in the dark. */
export async function expectUsable(page) {
  await expectAccessible(page);
  const viewport = page.viewportSize();
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 360, height: 740 });
  await expectAccessible(page);
  expect(await overflowOf(page)).toBe(0);
  await page.setViewportSize(viewport);
}
