import { Pool, type PoolConfig, TypeOverrides, types } from 'pg';
import { SECOND } from '../clock';
import type { Log } from '../log';
import { WatchedPool } from './watched-pool';

/** Turns PostgreSQL's `2027-03-04 10:00:00.5+00`, or its JSON spelling, into `2027-03-04T10:00:00.500Z`. */
export function parseTimestamp(text: string): string {
  const zone = text.indexOf('+00', 19);
  if (zone === 23 && text.length === 26) return `${text.slice(0, 10)}T${text.slice(11, 23)}Z`;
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

export const CONNECT_MS = 5 * SECOND;

export function createPool(config: PoolConfig, log: Log): Pool {
  const isServer = config.connectionString !== undefined;
  const pool = new (isServer ? WatchedPool : Pool)({
    connectionTimeoutMillis: CONNECT_MS,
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

export const READ_ONLY = '25006';
export const DISK_FULL = '53100';

const OUTAGE_CODES =
  /^(08...|25P03|57P0[1-3]|53300|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|NOTFOUND|HOSTUNREACH|AI_AGAIN))$/;
const OUTAGE_MESSAGES =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|timeout expired|Query read timeout/;

/** Whether the database is away, or takes no writes. Either passes, and is worth waiting out. */
export function isOutage(error: unknown): boolean {
  const { code, message, syscall } = (error ?? {}) as {
    code?: unknown;
    message?: unknown;
    syscall?: unknown;
  };
  if (code === READ_ONLY || code === DISK_FULL) return true;
  return syscall === 'connect' || OUTAGE_CODES.test(String(code)) || OUTAGE_MESSAGES.test(String(message));
}
