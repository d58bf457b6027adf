import type { ChangeSource } from '../../../entities/change';
import type { Instant } from '../../../entities/columns';
import { type Scope, SCOPES } from '../../../entities/credential';
import { instantOf } from '../../platform/clock';
import type { Sql } from '../../platform/database/database';
import { AppError, reservedTo } from '../../platform/errors';
import { isPlatformId } from '../../platform/ids';
import { digest } from '../../platform/secrets';
import { findCredential } from './credential-finder';
import { type Authenticated, type CredentialRow, findCredentialById, type Usage } from './credentials.sql';
import type { Head } from './guild-heads.sql';
import type { Idempotency } from './idempotency';
import type { MemoryAccount } from './memory/memory-account';
import { MeteredSql } from './memory/metered-sql';
import type { Reader } from './reader';
import type { Services } from './services';
import type { Sink } from './streams/subscriber';
import type { Allowance } from './usage-meter';

/** What the transport knows of a request. */
export interface Origin {
  /** The client's network address. */
  address: string;
  /** The memory that its body or message takes, in bytes. */
  weight?: number;
  /** For a door that is neither the API nor the pages. */
  source?: ChangeSource;
  authorization?: string;
  /** The session cookie's value. */
  session?: string;
  /** Whose session the page takes it for, percent-encoded. Another tab may have signed in as someone else. */
  expectedUserId?: string;
  /** Whether the request came from one of the service's own pages. */
  sameOrigin?: boolean;
  /** Sets the session cookie, or clears it. */
  setSession?: (session: { token: string; expiresAt: Instant } | null) => void;
  /** Tells the caller how many requests they have left. */
  showAllowance?: (allowance: Allowance) => void;
  /** Where a subscription's changes go. */
  sink?: Sink;
}

export interface Caller extends CredentialRow {
  usage: Usage;
}

export const unauthenticated = (
  message = 'Send a valid API key or access token as "Authorization: Bearer <key>".',
) => new AppError('UNAUTHENTICATED', message);

/** Every request begins with this look-up, so it has a share of the pool to itself. */
const CREDENTIALS = 'credential checks';

/** One operation's view of the world: who asks, and what has been read for them so far. */
export class Context {
  /** Each guild's head as first seen, which is before any of its data was read. `null` if there is no such guild. */
  readonly heads = new Map<string, Head | null>();
  readonly readers = new Map<string, Reader | Promise<Reader>>();
  idempotency?: Idempotency;
  /** What a request or a stream holds of the node's memory. Background work has no account. */
  memory?: MemoryAccount;
  /** Set once anything has asked who the caller is. Until then a result holds for everyone with equal rights. */
  personal = false;
  private identified?: Caller;
  private identifying?: Promise<void>;

  constructor(
    readonly services: Services,
    readonly origin: Origin,
    caller?: Caller,
  ) {
    this.identified = caller;
    if (caller) this.identifying = Promise.resolve();
  }

  /** Acts under a stored credential, for a request that has proved its right to it in some other way. */
  static async under(services: Services, origin: Origin, credentialId: string): Promise<Context> {
    const ctx = new Context(services, origin);
    await (ctx.identifying = findCredentialById(services.db, credentialId, null).then(([row]) =>
      ctx.accept(row),
    ));
    return ctx;
  }

  get now(): Instant {
    return instantOf(this.services.clock.now());
  }

  get optionalCaller(): Caller | undefined {
    this.personal = true;
    return this.identified;
  }

  get caller(): Caller {
    this.personal = true;
    if (!this.identified) throw this.notIdentified();
    return this.identified;
  }

  get source(): ChangeSource {
    return this.origin.source ?? (this.origin.sameOrigin && !this.origin.authorization ? 'PAGES' : 'API');
  }

  /** The app that acts for the caller. An assistant that holds an API key is known by the key's name. */
  get appName(): string | null {
    const { kind, name = null } = this.identified ?? {};
    return kind === 'ACCESS_TOKEN' || this.source === 'MCP' ? name : null;
  }

  /** For the request log. */
  get userId(): string | undefined {
    return this.identified?.userId;
  }

  /** Looks the credential up and counts the request, once. Naming a guild saves the round trip for its head. */
  identify(guildId?: string): Promise<void> {
    return (this.identifying ??= this.lookUp(guildId && isPlatformId(guildId) ? guildId : undefined));
  }

  requireScope(scope?: Scope): void {
    if (!this.identified) throw this.notIdentified();
    if (scope && !this.identified.scopes.includes(scope)) {
      throw new AppError('INSUFFICIENT_SCOPE', `This needs a credential with the scope "${scope}".`);
    }
  }

  /** Any site can make a browser send its cookie, so a write counts it only when it comes from our own pages. */
  distrustForeignCookie(): void {
    if (this.identified?.kind === 'SESSION' && !this.origin.sameOrigin) this.identified = undefined;
  }

  /** Where its reads of a guild go: to that guild's share of the pool, and at the expense of its memory. */
  sqlFor(guildId: string): Sql {
    const { db } = this.services;
    this.memory?.enter(guildId);
    return this.memory ? new MeteredSql(db, guildId, this.memory) : db.of(guildId);
  }

  /** After a write, later fields must read afresh. */
  forget(guildId: string, head?: Head): void {
    this.readers.delete(guildId);
    if (head) this.heads.set(guildId, head);
    else this.heads.delete(guildId);
  }

  private notIdentified(): AppError {
    const error = unauthenticated();
    if (/^bearer /i.test(this.origin.authorization ?? '')) error.bearerError = 'invalid_token';
    return error;
  }

  private async lookUp(guildId: string | undefined): Promise<void> {
    const { authorization, session, expectedUserId } = this.origin;
    const secret = authorization ? /^bearer +(\S+) *$/i.exec(authorization)?.[1] : session;
    if (!secret) return;
    const row = await findCredential(this.services.db.of(CREDENTIALS), digest(secret), guildId ?? null);
    if (!row || (row.kind === 'SESSION') === Boolean(authorization)) return;
    if (row.audience && row.audience !== this.origin.source) return;
    if (!authorization && expectedUserId && expectedUserId !== encodeURIComponent(row.userId))
      throw unauthenticated('This browser has been signed in as someone else. Reload the page.');
    this.accept(row);
    if (guildId) this.heads.set(guildId, row.epoch === null ? null : row);
  }

  private accept(row: Authenticated | undefined): void {
    if (!row || (row.expiresAt && row.expiresAt <= this.now)) return;
    const usage = this.services.meter.count(
      row.parentId ?? row.credentialId,
      row.hour === null ? undefined : row,
      this.origin.showAllowance,
    );
    this.identified = Object.assign(row, { usage });
  }
}

/** Keys, apps and links are the user's own to manage, never an app's. */
export function requireFirstParty({ caller }: Context): Caller {
  if (caller.kind === 'SESSION' || caller.kind === 'API_KEY') return caller;
  throw new AppError('INSUFFICIENT_SCOPE', 'An app cannot do this. Use an API key or sign in.');
}

export const hasFullCredential = (caller: Caller) =>
  caller.kind === 'SESSION' ||
  (caller.kind === 'API_KEY' &&
    !caller.boundGuildId &&
    SCOPES.every((scope) => caller.scopes.includes(scope)));

export function requireFullCredential({ caller }: Context): Caller {
  if (hasFullCredential(caller)) return caller;
  throw new AppError(
    'INSUFFICIENT_SCOPE',
    'This needs a sign-in, or an API key with every scope and no guild.',
  );
}

export const actsAsOperator = ({ caller }: Context) => caller.isOperator && hasFullCredential(caller);

export const operatorsOnly = () => reservedTo('OPERATOR', 'Only an operator can do this.');

export function requireOperator(ctx: Context): Caller {
  if (!ctx.caller.isOperator) throw operatorsOnly();
  return requireFullCredential(ctx);
}
