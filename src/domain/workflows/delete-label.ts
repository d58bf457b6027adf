import { Label } from '../../../entities/label';
import type { RecordRef } from '../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../kernel/write';
import { dropDocumentLabel } from '../knowledge/documents/documents.sql';
import { dropLabels } from '../work/tasks/task-references.sql';

export const deleteLabel = (ctx: ContextOrTransaction, ref: RecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const label = await tx.get(Label, ref.id, 'MANAGE_LABELS');
    await dropLabels(tx.sql, tx.guildId, [label.id]);
    await dropDocumentLabel(tx.sql, tx.guildId, label.id);
    return tx.remove('label.deleted', label);
  });
