import { Client, type Pool, type PoolConfig } from 'pg';
import { StartupError } from '../errors';
import type { Log } from '../log';
import { CONNECT_MS, createPool, isOutage } from './pool';

const OLDEST_MAJOR = 15;

const FITNESS = `select current_setting('server_version_num')::int / 10000 as major,
                        current_setting('server_encoding') as encoding, pg_backend_pid() as session`;

const unusable = (why: string) => new StartupError(`Cannot use the database of DATABASE_URL: ${why}.`);

/** The driver would take `sslrootcert=system` for a file's name. To libpq it means the usual authorities, checked in full. */
function forDriver(url: string): string {
  const [, address = url, query] = /^([^?]*)\?(.*\bssl.*)$/.exec(url) ?? [];
  if (!query) return url;
  const options = new URLSearchParams(query);
  if (options.get('sslrootcert') === 'system') {
    options.set('sslmode', 'verify-full');
    if (process.env.SSL_CERT_FILE) options.set('sslrootcert', process.env.SSL_CERT_FILE);
    else options.delete('sslrootcert');
  }
  // This is what the driver makes of these modes, after a warning of many lines.
  if (!options.has('uselibpqcompat') && /^(prefer|require|verify-ca)$/.test(options.get('sslmode') ?? ''))
    options.set('sslmode', 'verify-full');
  return `${address}?${options.toString()}`;
}

function reasonOf({ code = '', message }: NodeJS.ErrnoException): string {
  if (code === 'ERR_INVALID_URL') return 'that is not a valid URL; percent-encode its password';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return `its certificate is for another host (${message}). Use that name, or check the authority alone with uselibpqcompat=true&sslmode=verify-ca&sslrootcert=/path/to/ca.pem`;
  if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/.test(code))
    return `its certificate is from an unknown authority (${message}). Add sslrootcert=/path/to/ca.pem with your provider's CA certificate, or use sslmode=no-verify to encrypt without checking`;
  return message || code;
}

/** Asks on two connections in turn, for a pooler in transaction mode shows in their sharing or swapping sessions. */
async function requireFit(config: PoolConfig): Promise<void> {
  const limits = { connectionTimeoutMillis: CONNECT_MS, query_timeout: CONNECT_MS };
  const clients = [0, 1].map(() => new Client({ ...config, ...limits }).on('error', () => undefined));
  const sessions: number[] = [];
  try {
    for (const client of clients) await client.connect();
    for (const client of [...clients, ...clients, ...clients]) {
      const [server] = (await client.query<{ major: number; encoding: string; session: number }>(FITNESS))
        .rows;
      if (Number(server?.major) < OLDEST_MAJOR)
        throw new Error(`it is PostgreSQL ${server?.major}, and must be ${OLDEST_MAJOR} or later`);
      if (server?.encoding !== 'UTF8')
        throw new Error(`its encoding is ${server?.encoding}, and must be UTF8`);
      sessions.push(server.session);
    }
  } finally {
    for (const client of clients) void client.end();
  }
  if (sessions[0] === sessions[1] || sessions.some((session, index) => session !== sessions[index % 2]))
    throw new Error(
      'it is behind a pooler in transaction mode, and each connection needs a session of its own. Set pool_mode = session in PgBouncer, or connect to PostgreSQL directly',
    );
}

/** A pool on a server that has answered and is fit for use. Whatever is wrong with it is told in one line. */
export async function connectToServer(url: string, max: number, log: Log): Promise<Pool> {
  const config = { connectionString: forDriver(url), max };
  await requireFit(config).catch((error: unknown) => {
    throw unusable(reasonOf(error as Error));
  });
  return createPool(config, log);
}

/** For the command line: a database that cannot be used is told of in one line. Any other error stays as it is. */
export function explainRefusal(error: unknown): unknown {
  const { code, message } = error as { code?: string; message: string };
  // A table that exists already, or a `migrations` table with other columns.
  if (code === '42P07' || code === '42703') return unusable(`it holds another program's tables (${message})`);
  // 42501 is a missing right.
  return isOutage(error) || code === '42501' ? unusable(message || String(code)) : error;
}
