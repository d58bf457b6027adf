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
  const url = next && URL.canParse(next, location.origin) ? new URL(next, location.origin) : undefined;
  location.replace(url?.origin === location.origin && url.protocol === location.protocol ? url.href : '/');
}
