import { eventually } from './browser';

export const column = (page, name) => page.getByRole('region', { name, exact: true });

export const card = (page, text) => page.locator('.card', { hasText: text });

export const panelOf = (page) => page.getByRole('complementary', { name: 'Task' });

export const isLive = (page) => page.getByText('Live', { exact: true }).waitFor({ state: 'attached' });

export const expectCards = (page, name, texts) =>
  eventually(() => column(page, name).locator('.card-text').allTextContents(), texts);

/** Holds a finger on a card until it lifts, and then at the screen's right edge until the last column is under it. */
export async function dragByTouchToEnd(page, from) {
  const { x, y } = await from.boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: x + 40, y: y + 15 });
  await page.locator('.card.lifted').waitFor();
  for (const right of [100, 200, 220]) await touch('touchMove', { x: x + right, y: y + 15 });
  await page.locator('.column:last-child .cards.target').waitFor();
  await touch('touchEnd');
}

/** Drags with the mouse, and drops the card's top edge on the target's. */
export async function drag(page, from, to) {
  const [start, end] = [await from.boundingBox(), await to.boundingBox()];
  await page.mouse.move(start.x + 40, start.y + 15);
  await page.mouse.down();
  await page.mouse.move(start.x + 60, start.y + 15, { steps: 2 });
  await page.locator('.card.lifted').waitFor();
  await page.mouse.move(end.x + 40, end.y + 15, { steps: 4 });
  await page.getByText(/You have moved the item/).waitFor({ state: 'attached' });
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  await page.mouse.up();
  await page.locator('.card.lifted').waitFor({ state: 'detached' });
}
