import { Resolver } from 'node:dns/promises';
import { SECOND } from './clock';

/** A name's TXT records, none if it has none. Rejects if the DNS gives no answer. */
export type ResolveTxt = (name: string) => Promise<string[]>;

/** Asks the system's name servers, or those given. */
export const txtResolver =
  (servers?: string[]): ResolveTxt =>
  async (name) => {
    const resolver = new Resolver({ timeout: 3 * SECOND, tries: 2 });
    if (servers) resolver.setServers(servers);
    try {
      // A record may come in several strings.
      return (await resolver.resolveTxt(name)).map((strings) => strings.join(''));
    } catch (error) {
      if (/^(ENODATA|ENOTFOUND)$/.test(String((error as NodeJS.ErrnoException).code))) return [];
      throw error;
    }
  };
