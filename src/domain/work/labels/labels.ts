import { Label } from '../../../../entities/label';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { LabelCreateInput, LabelUpdateInput } from '../../../../schema/label';
import { taken } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { requireRoom } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';
import type { GuildRef, RecordRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { normalized } from '../../text/plain-text';

/** Going through upper case first also equates `ß` with `ss` and the two sigmas. */
export const folded = (text: string) => normalized(text.trim()).toUpperCase().toLowerCase();

async function requireFreeName(tx: GuildTransaction, wanted: string, own?: Label): Promise<void> {
  const labels = await tx.select(Label).select(['id', 'name']).execute<Pick<Label, 'id' | 'name'>[]>();
  const key = folded(wanted);
  if (labels.some((label) => label.id !== own?.id && folded(label.name) === key)) {
    throw taken('name', 'label, ignoring letter case');
  }
}

export const listLabels = (reader: Reader) => reader.allBriefs(Label);

export const labelsByIds = (reader: Reader, ids: string[]) => reader.briefs(Label, ids);

export async function addLabel(tx: GuildTransaction, input: LabelCreateInput): Promise<Label> {
  tx.require('MANAGE_LABELS');
  await requireFreeName(tx, input.name);
  await requireRoom(tx, 'labels', await tx.countAll(Label));
  const label = tx.create(Label, input);
  tx.record('label.created', label);
  return label;
}

export const createLabel = (ctx: ContextOrTransaction, ref: GuildRef, given: Unchecked<LabelCreateInput>) =>
  inGuild(ctx, ref.guildId, (tx) => {
    tx.require('MANAGE_LABELS');
    return addLabel(tx, validateInput(LabelCreateInput, given));
  });

export const updateLabel = (ctx: ContextOrTransaction, ref: RecordRef, given: Unchecked<LabelUpdateInput>) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const label = await tx.get(Label, ref.id, 'MANAGE_LABELS');
    const input = validateInput(LabelUpdateInput, given);
    if (input.name) await requireFreeName(tx, input.name, label);
    return tx.update('label.updated', label, input);
  });
