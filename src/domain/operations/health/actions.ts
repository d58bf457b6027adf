import type { Instant } from '../../../../entities/columns';
import { type HealthEventType, HealthItem } from '../../../../entities/health';
import { HealthSnoozeInput, MAX_SNOOZE_DAYS } from '../../../../schema/health';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { DAY, HOUR, later } from '../../../platform/clock';
import { AppError, invalid, unknownReference } from '../../../platform/errors';
import { isUuid } from '../../../platform/ids';
import type { Context } from '../../kernel/context';
import type { Patch } from '../../kernel/diff';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { read } from '../../kernel/read';
import type { RecordRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';
import { readInstant } from '../../text/parse-times';
import { described } from './catalogue';
import { advance } from './lifecycle';
import { catchUp } from './read-health';

const DEFAULT_SNOOZE_HOURS = 24;

function endOfSnooze({ now, zone }: GuildTransaction, given: Unchecked<HealthSnoozeInput>): Instant {
  const { until, hours } = validateInput(HealthSnoozeInput, given);
  if (!until) return later(now, Math.round((hours ?? DEFAULT_SNOOZE_HOURS) * HOUR));
  if (hours) throw invalid('hours', 'cannot be given together with until');
  const end = readInstant('until', until, zone);
  if (end <= now || end > later(now, MAX_SNOOZE_DAYS * DAY))
    throw invalid('until', `must be in the next ${MAX_SNOOZE_DAYS} days`);
  return end;
}

async function act(
  ctx: Context,
  { guildId, id }: RecordRef,
  type: HealthEventType,
  patchOf?: (tx: GuildTransaction) => Patch<HealthItem>,
) {
  const reader = await read(ctx, guildId);
  reader.require('MANAGE_SETTINGS');
  await catchUp(reader);
  return inGuild(ctx, guildId, async (tx) => {
    tx.require('MANAGE_SETTINGS');
    const [item] = isUuid(id) ? await tx.find(HealthItem, { id }) : [];
    if (!item) throw unknownReference('id', 'a health item of this guild');
    if (item.state === 'RESOLVED')
      throw new AppError(
        'INVALID_TRANSITION',
        'This item is resolved, so there is nothing left to do about it.',
      );
    advance(tx, item, type, patchOf?.(tx));
    return described(item);
  });
}

export const acknowledgeItem = (ctx: Context, ref: RecordRef) => act(ctx, ref, 'ACKNOWLEDGED');

export const snoozeItem = (ctx: Context, ref: RecordRef, given?: Unchecked<HealthSnoozeInput> | null) =>
  act(ctx, ref, 'SNOOZED', (tx) => ({ snoozedUntil: endOfSnooze(tx, given ?? {}) }));

export const reactivateItem = (ctx: Context, ref: RecordRef) => act(ctx, ref, 'REACTIVATED');
