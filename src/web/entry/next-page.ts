import { BASE_PATH } from '../shell/base-path';

/** A mailed link opens in a new tab, which learns from this draft where the visitor was going, and why. */
export const ERRAND = 'sign-in errand';

export interface Errand {
  next: string | null;
  forgotPassword: boolean;
}

/** Loads the page that asked for a sign-in. Anyone can write `?next=`, so it never leads to another site. */
export function goOn(next: string | null | undefined): void {
  const home = `${location.origin}${BASE_PATH}/`;
  const address = next?.startsWith('/') ? BASE_PATH + next : next;
  const url = address && URL.canParse(address, home) ? new URL(address, home).href : home;
  location.replace(url.startsWith(home) ? url : home);
}
