import { Pool, type PoolConfig, TypeOverrides, types } from 'pg';
import { SECOND } from '../clock';
import { StartupError } from '../errors';
import type { Log } from '../log';
import { WatchedPool } from './watched-pool';

/** Turns PostgreSQL's `2027-03-04 10:00:00.5+00`, or its JSON spelling, into `2027-03-04T10:00:00.500Z`. */
export function parseTimestamp(text: string): string {
  const zone = text.indexOf('+00', 19);
  if (zone < 0 || (text.length > zone + 3 && !text.endsWith('+00:00'))) return new Date(text).toISOString();
  return `${text.slice(0, 10)}T${text.slice(11, 19)}.${text.slice(20, Math.max(zone, 20)).padEnd(3, '0').slice(0, 3)}Z`;
}

type TypeId = Parameters<typeof types.getTypeParser>[0];
const [TEXT_LIST, UUID_LIST] = [1009, 2951] as unknown as [TypeId, TypeId];
const parseAnyList = types.getTypeParser(TEXT_LIST) as (text: string) => string[];

/** Lists of ids need no quoting, and splitting those is far quicker than parsing them. */
function parseList(text: string): string[] {
  if (text === '{}') return [];
  return /^\{[\w,-]+\}$/.test(text) && !text.includes('NULL')
    ? text.slice(1, -1).split(',')
    : parseAnyList(text);
}

const parsers = new TypeOverrides();
parsers.setTypeParser(TEXT_LIST, parseList);
parsers.setTypeParser(UUID_LIST, parseList);
parsers.setTypeParser(types.builtins.TIMESTAMPTZ, parseTimestamp);
parsers.setTypeParser(types.builtins.DATE, (text) => text);
parsers.setTypeParser(types.builtins.INT8, Number);

/** Compiling a plan to machine code takes far longer than any of our statements runs. */
const SESSION_SETTINGS = `set time zone 'UTC'; set datestyle = 'ISO'; set jit = off`;

/** A node that is frozen or cut off in a transaction would otherwise keep its guild locked for all the others. */
const SERVER_SETTINGS = `${SESSION_SETTINGS}; set idle_in_transaction_session_timeout = '60s'`;

export function createPool(config: PoolConfig, log: Log): Pool {
  const isServer = config.connectionString !== undefined;
  const pool = new (isServer ? WatchedPool : Pool)({
    connectionTimeoutMillis: 5 * SECOND,
    idleTimeoutMillis: 0,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10 * SECOND,
    application_name: 'guildhall',
    ...config,
    types: parsers,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, whatever its type says
    onConnect: (client) => client.query(isServer ? SERVER_SETTINGS : SESSION_SETTINGS),
  });
  // An unhandled `error` event ends the process. A query in flight gets the same error by itself.
  pool.on('connect', (client) => client.on('error', () => undefined));
  pool.on('error', (err) => log.warn({ err }, 'lost an idle database connection'));
  return pool;
}

const OUTAGE_CODES =
  /^(08...|25P03|57P0[1-3]|53300|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|NOTFOUND|HOSTUNREACH|AI_AGAIN))$/;
const OUTAGE_MESSAGES =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|timeout expired/;

export function isOutage(error: unknown): boolean {
  const { code, message, syscall } = (error ?? {}) as {
    code?: unknown;
    message?: unknown;
    syscall?: unknown;
  };
  return syscall === 'connect' || OUTAGE_CODES.test(String(code)) || OUTAGE_MESSAGES.test(String(message));
}

const unusable = (why: string) => new StartupError(`Cannot use the database of DATABASE_URL: ${why}.`);

const FITNESS = `select current_setting('server_version_num')::int / 10000 as major,
                        current_setting('server_encoding') as encoding`;
const OLDEST_MAJOR = 15;

/** A pool on a server that has answered and is fit for use. Whatever is wrong with it is told in one line. */
export async function connectToServer(config: PoolConfig, log: Log): Promise<Pool> {
  const pool = createPool(config, log);
  try {
    const [server] = (await pool.query<{ major: number; encoding: string }>(FITNESS)).rows;
    if (Number(server?.major) < OLDEST_MAJOR)
      throw new Error(`it is PostgreSQL ${server?.major}, and must be ${OLDEST_MAJOR} or later`);
    if (server?.encoding !== 'UTF8') throw new Error(`its encoding is ${server?.encoding}, and must be UTF8`);
    return pool;
  } catch (error) {
    await pool.end();
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_INVALID_URL') throw unusable('that is not a valid URL; percent-encode its password');
    throw unusable(message || String(code));
  }
}

/** For the command line: a database that cannot be used is told of in one line. Any other error stays as it is. */
export function explainRefusal(error: unknown): unknown {
  const { code, message } = error as { code?: string; message: string };
  // A table that exists already, or a `migrations` table with other columns.
  if (code === '42P07' || code === '42703') return unusable(`it holds another program's tables (${message})`);
  // 25006 is a read-only server, and 42501 a missing right.
  return isOutage(error) || code === '25006' || code === '42501' ? unusable(message || String(code)) : error;
}
