import { z } from 'zod';
import { FILE_SOURCES, type FileSource } from '../../../../entities/stored-file';
import { MAX_IDS, uuid } from '../../../../schema/rules';
import { AppError, type ErrorCode } from '../../../platform/errors';
import { listOf, validate } from '../../../platform/validation';
import type { Context } from '../../kernel/context';
import { inGuild } from '../../kernel/write';
import { editableFiles, removeFile } from '../stored-files/sources';

const cleanupInput = z.object({
  items: listOf(z.object({ source: z.enum(FILE_SOURCES), id: uuid }), MAX_IDS),
});

interface Item {
  source: FileSource;
  id: string;
}

/** Deletes each file that the caller could delete where it lives, and tells of the others why not. */
export const cleanUpStorage = (ctx: Context, guildId: string, given: unknown) =>
  inGuild(ctx, guildId, async (tx) => {
    const { items } = validate(cleanupInput, given);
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
