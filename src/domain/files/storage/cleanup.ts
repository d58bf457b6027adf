import { type Unchecked, validateInput } from '../../../../schema/input';
import { CleanupInput } from '../../../../schema/storage';
import { AppError, type ErrorCode } from '../../../platform/errors';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';
import { editableFiles, removeFile } from '../stored-files/sources';

type Item = CleanupInput['items'][number];

/** Deletes each file that the caller could delete where it lives, and tells of the others why not. */
export const cleanUpStorage = (ctx: ContextOrTransaction, guildId: string, given: Unchecked<CleanupInput>) =>
  inGuild(ctx, guildId, async (tx) => {
    const { items } = validateInput(CleanupInput, given);
    const result = { deleted: [] as Item[], failed: [] as (Item & { code: ErrorCode })[], freedBytes: 0 };
    const editable = await editableFiles(
      tx,
      items.map(({ id }) => id),
    );
    for (const item of new Map(items.map((each) => [`${each.source} ${each.id}`, each])).values()) {
      try {
        const file = editable(item);
        await removeFile(tx, file);
        result.deleted.push(item);
        result.freedBytes += file.size;
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
        result.failed.push({ ...item, code: error.code });
      }
    }
    return result;
  });
