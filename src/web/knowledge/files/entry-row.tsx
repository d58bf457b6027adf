import { Download, Ellipsis, FolderClosed, FolderInput, Pencil, Trash2 } from 'lucide-react';
import { Link } from 'wouter';
import { useWorkspace } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import { datesOf } from '../../ui/dates';
import { Menu } from '../../ui/menu';
import { attempt } from '../parts';
import { download, type Entry, type FolderId } from './entries';
import type { Action } from './entry-dialogs';
import { sizeOf } from '../../ui/bytes';
import { isReleased, ScanChip, Thumbnail } from './file-marks';
import { dragProps, useDrop } from './use-drop';

interface RowProps {
  entry: Entry;
  from: FolderId;
  onAction: (action: Action) => void;
}

export const fileHref = (guildId: string, folderId: FolderId, id?: string) =>
  placeHref(guildId, 'files', folderId ?? undefined) + (id ? `?file=${id}` : '');

export function EntryRow({ entry, from, onAction }: RowProps) {
  const { guild, members } = useWorkspace();
  const { id, name, createdAt } = entry;
  const file = entry.__typename === 'File' ? entry : undefined;
  const drop = useDrop(id);
  const mayManage = guild.myPermissions.includes('MANAGE_FILES');
  const mayDownload = !!file && isReleased(file);
  const facts = [
    file ? sizeOf(file.size) : 'Folder',
    datesOf(guild).day(createdAt),
    file && members.get(file.uploaderId)?.name,
  ];

  return (
    <li {...(!file && drop)} {...(mayManage && dragProps({ entry, from }))}>
      {file ? (
        <Thumbnail file={file} />
      ) : (
        <span className="thumbnail folder">
          <FolderClosed aria-hidden />
        </span>
      )}
      <div className="grow">
        <Link
          className="row-link"
          href={file ? fileHref(guild.id, from, id) : fileHref(guild.id, id)}
          dir="auto"
          draggable={false}
        >
          {name}
        </Link>
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </div>
      {file && <ScanChip file={file} />}
      {(mayManage || mayDownload) && (
        <Menu
          className="icon-only"
          aria-label={`Actions for ${name}`}
          face={<Ellipsis aria-hidden />}
          items={[
            mayDownload && {
              name: 'Download',
              icon: Download,
              onAction: () => attempt(download(guild.id, id)),
            },
            mayManage && { name: 'Rename…', icon: Pencil, onAction: () => onAction('Rename') },
            mayManage && { name: 'Move…', icon: FolderInput, onAction: () => onAction('Move') },
            mayManage && { name: 'Delete…', icon: Trash2, danger: true, onAction: () => onAction('Delete') },
          ]}
        />
      )}
    </li>
  );
}
