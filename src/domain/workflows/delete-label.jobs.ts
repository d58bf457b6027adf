import { Label } from '../../../entities/label';
import { MINUTE } from '../../platform/clock';
import { Job } from '../kernel/background';
import type { Context } from '../kernel/context';
import { inBatches } from '../kernel/guild-sweep';
import type { GuildTransaction } from '../kernel/guild-transaction';
import type { RecordRef } from '../kernel/refs';
import { inGuild } from '../kernel/write';
import { dropDocumentLabel } from '../knowledge/documents/documents.sql';
import { TASKS_A_STEP } from '../work/tasks/column-sorts.jobs';
import { dropLabelFromSome } from '../work/tasks/task-references.sql';

// A label leaves its tasks a step at a time, and goes with the last of them. So no task ever names one that is gone.

interface Deletion extends RecordRef {
  actorId: string | null;
}

/** Returns whether the label is still there. */
async function step(tx: GuildTransaction, label: Label): Promise<boolean> {
  const { sql, guildId } = tx;
  if ((await dropLabelFromSome(sql, guildId, label.id, TASKS_A_STEP)).length === TASKS_A_STEP) return true;
  await dropDocumentLabel(sql, guildId, label.id);
  tx.remove('label.deleted', label);
  return false;
}

const finish = (ctx: Context, { guildId, id, actorId }: Deletion) =>
  inBatches(ctx, guildId, async (tx) => {
    const [label] = await tx.find(Label, { id });
    tx.actorId = actorId;
    return label !== undefined && step(tx, label);
  });

/** Takes over from a request that was interrupted. */
export const finishDeletingLabel = new Job<Deletion>('finish-deleting-label', finish);

/** Returns the label's id. If many tasks carry it, it is still there, and a job goes on unless the caller is quicker. */
export async function removeLabel(tx: GuildTransaction, ref: { id: string }): Promise<string> {
  const { guildId, actorId } = tx;
  const label = await tx.get(Label, ref.id, 'MANAGE_LABELS');
  if (await step(tx, label))
    await finishDeletingLabel.enqueue(tx, { guildId, id: label.id, actorId }, { delayMs: MINUTE });
  return label.id;
}

export async function deleteLabel(ctx: Context, ref: RecordRef): Promise<string> {
  const { guildId } = ref;
  const id = await inGuild(ctx, guildId, (tx) => removeLabel(tx, ref));
  await finish(ctx, { guildId, id, actorId: ctx.caller.userId });
  return id;
}
