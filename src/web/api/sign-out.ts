import { graphql } from '../../client/graphql';
import { BASE_PATH } from '../shell/base-path';
import { clearDrafts } from '../ui/drafts';
import { write } from './client';
import { withStorage } from './storage';
import { LAST_USER, setTabUser } from './tab-user';

const SIGN_OUT = graphql(`
  mutation SignOut {
    signOut
  }
`);

/** Leaves no draft for whoever uses this browser next; unsent writes wait for their own member. Other tabs follow. */
export async function signOut(): Promise<void> {
  await write(SIGN_OUT, {}, { repeatable: true });
  clearDrafts();
  setTabUser(undefined);
  withStorage((storage) => storage.removeItem(LAST_USER));
  location.assign(`${BASE_PATH}/sign-in`);
}
