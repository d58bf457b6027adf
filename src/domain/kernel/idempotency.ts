import type { Outcome, PermissionCheck } from '../../../entities/idempotency-key';
import { DAY, later } from '../../platform/clock';
import type { Transaction } from '../../platform/database/database';
import { AppError, invalid } from '../../platform/errors';
import { charactersIn } from '../../platform/large-json';
import { digest } from '../../platform/secrets';
import type { Context } from './context';
import { claimKey, findKey, storeAnswer, storeOutcome } from './idempotency.sql';

export interface CommandOptions {
  /** The result holds a secret. It is never stored, so a repeat under the same key is refused. */
  secret?: boolean;
  /** A step before or after the request's real write, which leaves the idempotency key to that write. */
  auxiliary?: boolean;
  /** The command deletes its guild, and the key must not go with that. */
  outlivesGuild?: boolean;
  /** It is quick, locks nothing outside its guild, and bears being run again after a rollback. See `WriteQueue`. */
  sharesCommit?: boolean;
}

interface Command<T> extends CommandOptions {
  guildId: string | null;
  /** For a command that may be run again: the same object each time. */
  identity?: object;
  run: () => Promise<T>;
  /** Filled in as `run` passes them. */
  checks?: PermissionCheck[];
  recheck?: (check: PermissionCheck) => void;
}

/** A longer answer is not kept. A repeat makes it again, from the command's stored result. */
const MAX_ANSWER = 4_000_000;

const reused = (message: string) => new AppError('IDEMPOTENCY_KEY_REUSED', message);

/** The operation whose answer is kept under a key. */
interface Answering {
  /** A hash of its document. A route's may change with an upgrade, and its answer is then made anew. */
  document: string;
  /** For a route, its mutation's name. */
  field?: string;
}

/** An answer as it is stored. The first release stored the data alone. */
type StoredAnswer = [document: string, data: Data] | Data;
type Data = Record<string, unknown>;

/** A request's `Idempotency-Key`. The key is stored in the command's own transaction, so both commit or neither. */
export class Idempotency {
  readonly key: string;
  fingerprint: string;
  private takenBy?: object;
  /** Whose key it is, once it stands for an answer that may be stored. */
  private owner?: string;

  constructor(
    key: string,
    request: unknown,
    private readonly answering?: Answering,
  ) {
    if (!/^[ -~]{1,255}$/.test(key)) throw invalid('Idempotency-Key', 'must be 1 to 255 ASCII characters');
    // A request may hold a password. Salted with a key that is itself not stored, its hash cannot be guessed at.
    this.key = digest(key);
    this.fingerprint = digest(JSON.stringify([key, request]));
  }

  /** Adds what the request holds beside its variables, such as an upload's bytes. */
  include(detail: string): void {
    this.fingerprint = digest(this.fingerprint + detail);
  }

  /** Runs the request's first command, or gives back what it returned the first time. */
  static once<T>(ctx: Context, sql: Transaction, command: Command<T>): Promise<T> {
    const { idempotency } = ctx;
    if (!idempotency || command.auxiliary) return command.run();
    const { identity = command } = command;
    const isFirst = (idempotency.takenBy ??= identity) === identity;
    return isFirst ? idempotency.runOrReplay(ctx, sql, command) : command.run();
  }

  /** Stores the data of a successful answer, if there is any, and returns the data first stored under the key. */
  async keepAnswer(ctx: Context, data: object | undefined): Promise<Data | undefined> {
    if (!this.owner || !this.answering) return undefined;
    const { document, field } = this.answering;
    const text =
      data && charactersIn(data, MAX_ANSWER) <= MAX_ANSWER ? JSON.stringify([document, data]) : null;
    const [first] = await storeAnswer(ctx.services.db, this.owner, this.key, text);
    if (!first?.answer) return undefined;
    const stored = JSON.parse(first.answer) as StoredAnswer;
    if (Array.isArray(stored)) return stored[0] === document ? stored[1] : undefined;
    return field ? undefined : stored;
  }

  /** The first release hashed a route's document with its request, so its keys are known only by their mutation. */
  private isRepeatOf({
    fingerprint,
    answerStart,
  }: {
    fingerprint: string;
    answerStart: string | null;
  }): boolean {
    const field = this.answering?.field;
    return fingerprint === this.fingerprint || (!!field && !!answerStart?.startsWith(`{"${field}":`));
  }

  private async runOrReplay<T>(ctx: Context, sql: Transaction, command: Command<T>): Promise<T> {
    const owner = ctx.optionalCaller ? `user ${ctx.caller.userId}` : `address ${ctx.origin.address}`;
    const { now } = ctx;
    if (!command.secret) sql.onCommit.push(() => (this.owner = owner));

    const [claimed] = await claimKey(
      sql,
      owner,
      this.key,
      this.fingerprint,
      command.outlivesGuild ? null : command.guildId,
      later(now, DAY),
      now,
    );
    if (claimed) {
      const result = await command.run();
      const outcome: Outcome = command.secret ? { secret: true } : { result, checks: command.checks ?? [] };
      await storeOutcome(sql, owner, this.key, JSON.stringify(outcome));
      return result;
    }

    const [earlier] = await findKey(sql, owner, this.key);
    if (!earlier?.outcome || !this.isRepeatOf(earlier)) {
      throw reused('This Idempotency-Key was used for another request. Use a new key for each request.');
    }
    if (earlier.outcome.secret)
      throw reused('This request was carried out. Its answer held a secret, and was not kept.');
    for (const check of earlier.outcome.checks) command.recheck?.(check);
    return earlier.outcome.result as T;
  }
}
