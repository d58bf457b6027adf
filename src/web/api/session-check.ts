import { request } from '../../client/request';
import { graphql } from '../../client/graphql';
import { BASE_PATH, currentPath } from '../shell/base-path';
import { endpoint } from './endpoint';
import { codeOf } from './failures';
import { LAST_USER, tabUser } from './tab-user';

const WHO = graphql(`
  query WhoIsSignedIn {
    viewer {
      id
    }
  }
`);

/** The sign-in page, which leads back here afterwards. */
export function signInHref(): string {
  const here = currentPath() + location.search;
  return here === '/' ? '/sign-in' : `/sign-in?next=${encodeURIComponent(here)}`;
}

/** Whose the cookie is now: null if nobody's, and undefined if the service does not say. */
export const whoIsSignedIn = () =>
  request({ url: endpoint.url }, WHO, {}).then(
    ({ viewer }) => viewer.id,
    (error: unknown) => (codeOf(error) === 'UNAUTHENTICATED' ? null : undefined),
  );

/**
 * Reloads a tab whose cookie is now someone else's, and leads one whose sign-in has ended to the sign-in page.
 * Resolves with whether the page is being left.
 */
export async function checkSession(): Promise<boolean> {
  const id = tabUser() && (await whoIsSignedIn());
  if (id === undefined || !tabUser() || id === tabUser()) return false;
  if (id) location.reload();
  else location.replace(BASE_PATH + signInHref());
  return true;
}

export const watchOtherTabs = () =>
  addEventListener('storage', ({ key }) => {
    if (key === LAST_USER) void checkSession();
  });
