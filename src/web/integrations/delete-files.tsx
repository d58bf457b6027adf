import { graphql } from '../../client/graphql';
import { write } from '../api/client';
import { sizeOf } from '../ui/bytes';
import { counted } from '../ui/counted';
import { ConfirmButton } from '../ui/dialog';
import { toast } from '../ui/toasts';
import type { FileSource } from './file-sources';

const CLEAN_UP = graphql(`
  mutation CleanUpStorage($guildId: ID!, $input: CleanupInput!) {
    storageCleanup(guildId: $guildId, input: $input) {
      freedBytes
      deleted {
        id
      }
      failed {
        id
        code
      }
    }
  }
`);

interface DeleteFilesProps {
  guildId: string;
  label: string;
  files: { id: string; source: FileSource; name: string }[];
  reload: () => Promise<void>;
}

export function DeleteFiles({ guildId, label, files, reload }: DeleteFilesProps) {
  const what = files.length === 1 ? files[0]?.name : counted(files.length, 'file');

  async function remove() {
    const items = files.map(({ id, source }) => ({ id, source }));
    const { deleted, failed, freedBytes } = (await write(CLEAN_UP, { guildId, input: { items } }))
      .storageCleanup;
    await reload();
    if (deleted.length > 0)
      toast(`Deleted ${counted(deleted.length, 'file')}, which frees ${sizeOf(freedBytes)}.`);
    const refused = failed.filter(({ code }) => code === 'MISSING_PERMISSION').length;
    const others = failed.length - refused;
    if (refused > 0)
      toast(`You may not delete ${counted(refused, 'file')} of those that you chose.`, { failed: true });
    if (others > 0)
      toast(`${counted(others, 'file')} could not be deleted, or had gone already.`, { failed: true });
  }

  return (
    <ConfirmButton label={label} title={`Delete ${what}?`} confirm="Delete for good" onConfirm={remove}>
      A file goes from wherever it is attached or shown, and cannot be brought back.
    </ConfirmButton>
  );
}
