import { z } from 'zod';
import { Label } from '../../../../entities/label';
import { anyText, clearable, color, name } from '../../../../schema/rules';
import { taken } from '../../../platform/errors';
import { validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { requireRoom } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { inGuild } from '../../kernel/write';

const labelInput = z.object({ name, color: clearable(color), description: clearable(anyText(50_000)) });

/** Going through upper case first also equates `ß` with `ss` and the two sigmas. */
const folded = (text: string) => text.trim().normalize('NFKC').toUpperCase().toLowerCase();

async function requireFreeName(tx: GuildTransaction, wanted: string, own?: Label): Promise<void> {
  const labels = await tx.select(Label).select(['id', 'name']).execute<Pick<Label, 'id' | 'name'>[]>();
  const key = folded(wanted);
  if (labels.some((label) => label.id !== own?.id && folded(label.name) === key)) {
    throw taken('name', 'label, ignoring letter case');
  }
}

export const listLabels = (reader: Reader) => reader.all(Label);

export const labelsByIds = (reader: Reader, ids: string[]) => reader.byIds(Label, ids);

export const createLabel = (ctx: Context, ref: GuildRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    tx.require('MANAGE_LABELS');
    const input = validate(labelInput, given);
    await requireFreeName(tx, input.name);
    await requireRoom(tx, 'labels', await tx.countAll(Label));
    const label = tx.create(Label, input);
    tx.record('label.created', label);
    return label;
  });

export const updateLabel = (ctx: Context, ref: RecordRef, given: unknown) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const label = await tx.get(Label, ref.id, 'MANAGE_LABELS');
    const input = validate(labelInput.partial(), given);
    if (input.name) await requireFreeName(tx, input.name, label);
    return tx.update('label.updated', label, input);
  });
