import { API_PREFIX } from '../../../rest-facade/route';
import { StartupError } from '../../platform/errors';
import { readSettings, urlsOf } from '../../platform/settings';

/** Which service and guild a command works on. */
export interface RemoteOptions {
  url?: string;
  key?: string;
  guild?: string;
}

/** Sends a request to a path in the guild. Anything but a success is thrown, in the service's own words. */
export type Remote = (path: string, init?: RequestInit) => Promise<Response>;

async function send(url: string, key: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, headers: { authorization: `Bearer ${key}` } }).catch(
    (error: unknown) => {
      const { message } = ((error as Error).cause ?? error) as Error;
      throw new StartupError(
        `Cannot reach ${url}: ${message}. Is Guildhall running there? Name it with --url.`,
      );
    },
  );
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => ({}))) as { message?: string };
  throw new StartupError(refusal.message ?? `${url} answered ${response.status}.`);
}

async function onlyGuild(api: string, key: string): Promise<string> {
  const { guilds } = (await (await send(`${api}/me`, key)).json()) as {
    guilds: { id: string; name: string }[];
  };
  const [only, ...others] = guilds;
  if (only && others.length === 0) return only.id;
  const choices = guilds.map(({ id, name }) => `\n  ${id}  ${name}`).join('');
  throw new StartupError(only ? `Name a guild with --guild:${choices}` : "The key's user is in no guild.");
}

/** Without `url`, the service is the one that the environment's settings would start. */
export async function connect({ url, key, guild }: RemoteOptions): Promise<Remote> {
  if (!key) throw new StartupError('Give an API key, in GUILDHALL_API_KEY or with --key.');
  const api = (url ?? urlsOf(readSettings(process.env)).base).replace(/\/+$/, '') + API_PREFIX;
  const guildId = encodeURIComponent(guild ?? (await onlyGuild(api, key)));
  return (path, init) => send(`${api}/guilds/${guildId}${path}`, key, init);
}
