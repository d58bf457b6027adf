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

/** Reloads a tab whose cookie is now someone else's, and leads one whose sign-in has ended to the sign-in page. */
export async function checkSession(): Promise<void> {
  if (!tabUser()) return;
  try {
    const { viewer } = await request({ url: endpoint.url }, WHO, {});
    if (tabUser() && viewer.id !== tabUser()) location.reload();
  } catch (error) {
    if (tabUser() && codeOf(error) === 'UNAUTHENTICATED') location.replace(BASE_PATH + signInHref());
  }
}

export const watchOtherTabs = () =>
  addEventListener('storage', ({ key }) => {
    if (key === LAST_USER) void checkSession();
  });
