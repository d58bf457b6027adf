import { useState } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import { sizeOf } from '../ui/bytes';
import { counted } from '../ui/counted';
import { DataTable } from '../ui/data-table';
import type { Dates } from '../ui/dates';
import { Check } from '../ui/form';
import { toggled } from '../ui/picker';
import { DeleteFiles } from './delete-files';
import { SOURCES, useMayDelete } from './file-sources';

export const LARGE_FILE = graphql(`
  fragment LargeFile on File {
    id
    source
    name
    size
    createdAt
    uploader {
      name
    }
  }
`);

interface LargestFilesProps {
  guildId: string;
  files: ResultOf<typeof LARGE_FILE>[];
  dates: Dates;
  reload: () => Promise<void>;
}

export function LargestFiles({ guildId, files, dates, reload }: LargestFilesProps) {
  const mayDelete = useMayDelete();
  const [ticked, setTicked] = useState<string[]>([]);
  const deletable = files.filter(mayDelete);
  const chosen = deletable.filter(({ id }) => ticked.includes(id));
  const bytes = chosen.reduce((total, { size }) => total + size, 0);

  return (
    <>
      {deletable.length > 0 && (
        <div className="row wrap cleanup-bar">
          <Check
            label="Select all"
            checked={chosen.length === deletable.length}
            onChange={({ target }) => setTicked(target.checked ? deletable.map(({ id }) => id) : [])}
          />
          <span className="grow muted" role="status">
            {chosen.length > 0 && `${counted(chosen.length, 'file')}, ${sizeOf(bytes)}`}
          </span>
          {chosen.length > 0 && (
            <DeleteFiles label="Delete selected" files={chosen} {...{ guildId, reload }} />
          )}
        </div>
      )}
      <DataTable
        label="Files by size"
        className="large-files"
        headings={['Name', 'Size', 'Kind', 'Uploaded']}
      >
        {files.map((file) => (
          <tr key={file.id}>
            <th scope="row">
              {mayDelete(file) ? (
                <Check
                  label={file.name}
                  checked={ticked.includes(file.id)}
                  onChange={({ target }) => setTicked(toggled(ticked, file.id, target.checked))}
                />
              ) : (
                file.name
              )}
            </th>
            <td>{sizeOf(file.size)}</td>
            <td className="muted">{SOURCES[file.source].name}</td>
            <td className="muted">
              {dates.day(file.createdAt)} by {file.uploader?.name ?? 'a former member'}
            </td>
          </tr>
        ))}
      </DataTable>
    </>
  );
}
