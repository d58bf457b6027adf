import { eventually, expectAccessible, overflowOf } from '../browser';

export const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';

export const line = (page, text) => page.getByRole('row').filter({ hasText: text });

/** A list from top to bottom. Headings are in brackets. */
export const expectLines = (page, texts) =>
  eventually(
    () =>
      page
        .locator('.line-title > .clip')
        .evaluateAll((all) =>
          all.map(({ tagName, textContent }) => (tagName === 'A' ? textContent : `[${textContent}]`)),
        ),
    texts,
  );

export const dialogOf = (page) => page.getByRole('dialog');

export const sidebarOf = (page) => page.getByRole('navigation', { name: 'Main' });

export const newTasks = async (guild, create) =>
  (await guild.owner.ok.post(`${guild.path}/tasks/batch`, { create })).created;

export const storedTask = (guild, { id, project_id }) =>
  guild.owner.ok.get(`${guild.tasksOf(project_id)}/${id}`);

/** Some fields of the guild, as its owner or another member reads them. */
export const ask = async (guild, fields, user = guild.owner) =>
  (await user.ok.graphql(`query ($id: ID!) { guild(id: $id) { ${fields} } }`, { id: guild.id })).guild;

/** A member who may only look. */
export async function reader(guild) {
  await guild.close();
  return guild.member({ name: 'Reader', permissions: ['VIEW_TASKS'] });
}

/** Markup has stayed text, and the page passes axe and fits a phone. */
export async function expectSound(page) {
  expect(await page.locator('main img, main b').count()).toBe(0);
  await expectAccessible(page);
  const wide = page.viewportSize();
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await overflowOf(page)).toBe(0);
  await page.setViewportSize(wide);
}
