import { type DragEvent, useState } from 'react';
import { useWorkspace } from '../../live/workspace';
import { toast } from '../../ui/toasts';
import { attempt } from '../parts';
import { changeEntry, type Entry, type FolderId } from './entries';
import { uploadDropped } from './uploads';

const ENTRY_TYPE = 'application/x-guildhall-entry';

interface Dragged {
  entry: Entry;
  from: FolderId;
}

/** A browser does not tell what is dragged until it is dropped. */
let inHand: Dragged | undefined;

export const dragProps = (dragged: Dragged) => ({
  draggable: true,
  onDragStart({ dataTransfer }: DragEvent) {
    inHand = dragged;
    dataTransfer.setData(ENTRY_TYPE, dragged.entry.id);
  },
  onDragEnd: () => (inHand = undefined),
});

export async function moveEntry(guildId: string, { entry, from }: Dragged, to: FolderId): Promise<void> {
  await changeEntry(guildId, entry, { to });
  toast(`Moved “${entry.name}”.`, { undo: () => attempt(changeEntry(guildId, entry, { to: from })) });
}

/** The props of something that stands for a folder: files from outside are uploaded into it, and rows are moved there. */
export function useDrop(folderId: FolderId) {
  const { guild } = useWorkspace();
  const [isOver, setOver] = useState(false);
  if (!guild.myPermissions.includes('MANAGE_FILES')) return {};

  function takes(event: DragEvent): boolean {
    const { types } = event.dataTransfer;
    const isWelcome = types.includes(ENTRY_TYPE)
      ? !!inHand && ![inHand.from, inHand.entry.id].includes(folderId)
      : types.includes('Files');
    if (isWelcome) {
      event.preventDefault();
      event.stopPropagation();
    }
    return isWelcome;
  }

  return {
    'data-over': isOver || undefined,
    onDragOver: (event: DragEvent) => setOver(takes(event)),
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      if (!takes(event)) return;
      const dragged = event.dataTransfer.types.includes(ENTRY_TYPE) ? inHand : undefined;
      attempt(
        dragged
          ? moveEntry(guild.id, dragged, folderId)
          : uploadDropped({ guildId: guild.id, folderId }, event.dataTransfer),
      );
    },
  };
}
