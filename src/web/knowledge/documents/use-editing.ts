import { useEffect, useState, useSyncExternalStore } from 'react';
import { Editing, isUnsaved } from './editing';

/** They outlive their screen, so that what was typed last is still saved after a click on a link. */
const open = new Map<string, Editing>();

function editingOf(guildId: string, id: string): Editing {
  const editing = open.get(id) ?? new Editing({ guildId, id });
  open.set(id, editing);
  return editing;
}

const saveAll = () => open.forEach((editing) => editing.saveNow());

addEventListener('online', saveAll);
document.addEventListener('visibilitychange', saveAll);

addEventListener('beforeunload', (event) => {
  saveAll();
  if ([...open.values()].some(({ state }) => isUnsaved(state))) event.preventDefault();
});

/** A document's text, kept level with `version`, which is what the stream last said. */
export function useEditing(guildId: string, id: string, version: number | undefined) {
  const [editing] = useState(() => editingOf(guildId, id));
  const state = useSyncExternalStore(editing.subscribe, () => editing.state);
  useEffect(() => {
    for (const [otherId, other] of open) if (other !== editing && !other.isInUse) open.delete(otherId);
    if (version !== undefined) editing.notice(version);
  }, [editing, version]);
  return { editing, state };
}
