import { DateTime } from 'luxon';
import { AiReservation } from '../../../../entities/ai-ledger';
import type { Instant } from '../../../../entities/columns';
import { later, MINUTE } from '../../../platform/clock';
import type { Sql } from '../../../platform/database/database';
import { AppError } from '../../../platform/errors';
import { newId } from '../../../platform/ids';
import { askModel, ModelFailure, type ModelMessage } from '../../../platform/model';
import type { Context } from '../../kernel/context';
import type { Reader } from '../../kernel/reader';
import { chargeAccount, findBalance } from './ai.sql';

const PLAN_OF_SEAT = { NONE: 'free', STARTER: 'starter', PRO: 'pro' } as const;
/** What a chat template may add around each message. */
const TOKENS_PER_MESSAGE = 32;
const SHORTEST_ANSWER = 64;

const monthOf = (instant: Instant) => instant.slice(0, 7);

/** A call that begins now and is not over by then has died with its process. */
export const callEndsBy = ({ now, services }: Context) =>
  later(now, services.settings.AI_TIMEOUT_MS + MINUTE);

/** The member's tokens for a calendar month in UTC, by default this one. */
export async function allowanceOf(
  { ctx, guildId, member, services }: Reader,
  sql: Sql = services.db,
  month = monthOf(ctx.now),
) {
  const [{ used, reserved } = { used: 0, reserved: 0 }] = await findBalance(
    sql,
    guildId,
    member.id,
    month,
    ctx.now,
  );
  const allowanceTokens = services.plans.ai_tokens[PLAN_OF_SEAT[member.seat]];
  const start = DateTime.fromISO(month, { zone: 'UTC' });
  return {
    seat: member.seat,
    paidSeatId: member.seat === 'NONE' ? null : member.id,
    allowanceTokens,
    usedTokens: used,
    reservedTokens: reserved,
    remainingTokens: Math.max(0, allowanceTokens - used - reserved),
    periodStart: start.toJSDate().toISOString(),
    periodEnd: start.plus({ months: 1 }).toJSDate().toISOString(),
  };
}

/** Sets aside the prompt and as much of the longest answer as is left. Reservations of one account take turns. */
function reserve(payer: Reader, promptTokens: number, answerTokens: number): Promise<AiReservation> {
  const { ctx, guildId, userId, services } = payer;
  return services.db.transaction(async (sql) => {
    const month = monthOf(ctx.now);
    await chargeAccount(sql, guildId, userId, month, 0);
    const { remainingTokens, periodEnd } = await allowanceOf(payer, sql, month);
    const needed = promptTokens + SHORTEST_ANSWER;
    if (remainingTokens < needed) {
      throw new AppError(
        'AI_ALLOWANCE_EXHAUSTED',
        `This needs ${needed} tokens set aside, and ${remainingTokens} are left until ${periodEnd}.`,
      );
    }
    const reservation = Object.assign(new AiReservation(), {
      guildId,
      id: newId(),
      userId,
      month,
      tokens: Math.min(remainingTokens, promptTokens + answerTokens),
      expiresAt: callEndsBy(ctx),
    });
    sql.em.persist(reservation);
    return reservation;
  });
}

/** Returns what it charged, which is never more than is left: a provider may ignore the limit that it was sent. */
const chargeReservation = (payer: Reader, { guildId, id, userId, month }: AiReservation, tokens: number) =>
  payer.services.db.transaction(async (sql) => {
    await chargeAccount(sql, guildId, userId, month, 0);
    await sql.em.nativeDelete(AiReservation, { guildId, id });
    const charged = Math.min(tokens, (await allowanceOf(payer, sql, month)).remainingTokens);
    await chargeAccount(sql, guildId, userId, month, charged);
    return charged;
  });

/** Asks the model at a member's expense: reserves, then charges the provider's count, also if no answer came of it. */
export async function askAtExpenseOf(payer: Reader, messages: ModelMessage[], answerTokens: number) {
  // We cannot know the model's tokenizer, but none makes more than one token of a byte.
  const promptTokens = messages.reduce(
    (sum, { content }) => sum + Buffer.byteLength(content) + TOKENS_PER_MESSAGE,
    0,
  );
  const { services } = payer;
  payer.ctx.memory?.setAside();
  const reservation = await reserve(
    payer,
    promptTokens,
    answerTokens + services.settings.AI_REASONING_TOKENS,
  );
  const withReasoning = reservation.tokens - promptTokens;
  const limit = { answer: Math.min(answerTokens, withReasoning), withReasoning };
  const { text, tokens = reservation.tokens } = await askModel(services, messages, limit).catch(
    async (error: unknown) => {
      await chargeReservation(payer, reservation, error instanceof ModelFailure ? error.tokens : 0);
      throw error;
    },
  );
  if (tokens > reservation.tokens)
    services.log.warn(
      { tokens, reserved: reservation.tokens },
      'the language model went over its limit; check AI_MAX_TOKENS_FIELD',
    );
  return { text, tokens: await chargeReservation(payer, reservation, tokens) };
}
