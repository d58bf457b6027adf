import type { Endpoint } from '../../client/request';
import { BASE_PATH } from '../shell/base-path';
import { tabUser } from './tab-user';

/** The session is a cookie, which all tabs share. The service refuses a tab that takes it for someone else's. */
export const endpoint: Endpoint = {
  url: location.origin + BASE_PATH,
  get headers(): Record<string, string> {
    const id = tabUser();
    return id ? { 'guildhall-user': encodeURIComponent(id) } : {};
  },
};
