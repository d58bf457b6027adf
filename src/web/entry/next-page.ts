import { BASE_PATH } from '../shell/base-path';

const KEY = 'guildhall.next';

/** A mailed link opens in a new tab, which learns from here where the visitor was going. */
export const rememberNext = (next: string | null) => localStorage.setItem(KEY, next ?? '/');

export function takeNext(): string | null {
  const next = localStorage.getItem(KEY);
  localStorage.removeItem(KEY);
  return next;
}

/** Loads the page that asked for a sign-in. Anyone can write `?next=`, so it never leads to another site. */
export function goOn(next: string | null): void {
  const home = `${location.origin}${BASE_PATH}/`;
  const address = next?.startsWith('/') ? BASE_PATH + next : next;
  const url = address && URL.canParse(address, home) ? new URL(address, home).href : home;
  location.replace(url.startsWith(home) ? url : home);
}
