import { withStorage } from './storage';

export const LAST_USER = 'guildhall.user';

let userId: string | undefined;

/** Whom this tab shows as signed in. A guest's page has nobody, whatever the cookie says. */
export const tabUser = () => userId;

/** Who was last signed in in this browser, unless they signed out. */
export const lastUser = () => withStorage((storage) => storage.getItem(LAST_USER)) ?? undefined;

export function setTabUser(id: string | undefined): void {
  userId = id;
  // This tells the other tabs.
  if (id) withStorage((storage) => storage.setItem(LAST_USER, id));
}
