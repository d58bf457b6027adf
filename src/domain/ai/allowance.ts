import { DateTime } from 'luxon';
import { AiReservation } from '../../../entities/ai-ledger';
import type { Instant } from '../../../entities/columns';
import { later, MINUTE } from '../../platform/clock';
import type { Sql } from '../../platform/database/database';
import { AppError } from '../../platform/errors';
import { newId } from '../../platform/ids';
import { askModel, type ModelMessage } from '../../platform/model';
import type { Reader } from '../kernel/reader';
import { chargeAccount, findBalance } from '../statements/ai';

const PLAN_OF_SEAT = { NONE: 'free', STARTER: 'starter', PRO: 'pro' } as const;
/** What a chat template may add around each message. */
const TOKENS_PER_MESSAGE = 32;
const SHORTEST_ANSWER = 64;

const monthOf = (instant: Instant) => instant.slice(0, 7);

/** The member's tokens for this calendar month, in UTC. */
export async function allowanceOf({ ctx, guildId, member, services }: Reader, sql: Sql = services.db) {
  const { now } = ctx;
  const [{ used, reserved } = { used: 0, reserved: 0 }] = await findBalance(
    sql,
    guildId,
    member.id,
    monthOf(now),
    now,
  );
  const allowanceTokens = services.plans.ai_tokens[PLAN_OF_SEAT[member.seat]];
  const start = DateTime.fromISO(now, { zone: 'UTC' }).startOf('month');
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
    const { remainingTokens, periodEnd } = await allowanceOf(payer, sql);
    const needed = promptTokens + SHORTEST_ANSWER;
    if (remainingTokens < needed) {
      throw new AppError(
        'AI_ALLOWANCE_EXHAUSTED',
        `This needs ${needed} tokens set aside, and ${remainingTokens} are left until ${periodEnd}.`,
      );
    }
    const reservation = Object.assign(new AiReservation(), {
      ...{ guildId, id: newId(), userId, month },
      tokens: Math.min(remainingTokens, promptTokens + answerTokens),
      expiresAt: later(ctx.now, services.settings.AI_TIMEOUT_MS + MINUTE),
    });
    sql.em.persist(reservation);
    return reservation;
  });
}

const settle = ({ services }: Reader, { guildId, id, userId, month }: AiReservation, tokens: number) =>
  services.db.transaction(async (sql) => {
    await chargeAccount(sql, guildId, userId, month, tokens);
    await sql.em.nativeDelete(AiReservation, { guildId, id });
  });

/** Asks the model at a member's expense: reserves, then settles by the provider's count, or releases on failure. */
export async function askAtExpenseOf(payer: Reader, messages: ModelMessage[], answerTokens: number) {
  // We cannot know the model's tokenizer, but none makes more than one token of a byte.
  const promptTokens = messages.reduce(
    (sum, { content }) => sum + Buffer.byteLength(content) + TOKENS_PER_MESSAGE,
    0,
  );
  const reservation = await reserve(payer, promptTokens, answerTokens);
  let charged = 0;
  try {
    const { text, tokens } = await askModel(payer.services, messages, reservation.tokens - promptTokens);
    charged = tokens ?? reservation.tokens;
    return { text, tokens: charged };
  } finally {
    await settle(payer, reservation, charged);
  }
}
