import { expectAccessible, fromMenu, overflowOf } from '../browser';

export const MARKUP = '<img src=x onerror=alert(1)>';

export const DARK_PHONE = {
  viewport: { width: 360, height: 740 },
  colorScheme: 'dark',
  hasTouch: true,
  isMobile: true,
};

export const settingsOf = (guild, section) => `/g/${guild.id}/settings/${section}`;

export const link = (page, name) => page.getByRole('link', { name, exact: true });

export const rowOf = (page, text) => page.getByRole('listitem').filter({ hasText: text });

export const act = (page, name, action) => fromMenu(page, `Actions for ${name}`, action);

export const gone = (locator) => locator.waitFor({ state: 'detached' });

/** Reads fields of the guild through the API. */
export const readAs = async (user, guild, fields) =>
  (await user.ok.graphql(`{ guild(id: "${guild.id}") { ${fields} } }`)).guild;

export const heldBy = async (user, guild) => (await readAs(user, guild, 'myPermissions')).myPermissions;

export async function expectUsable(page) {
  await expectAccessible(page);
  expect(await overflowOf(page)).toBe(0);
}
