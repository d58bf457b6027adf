import { useSyncExternalStore } from 'react';
import { graphql } from '../../client/graphql';
import { write } from '../api/client';

const MUTE = graphql(`
  mutation MuteTask($guildId: ID!, $id: ID!, $muted: Boolean!) {
    taskMute(guildId: $guildId, id: $id, muted: $muted) {
      id
    }
  }
`);

const listeners = new Set<() => void>();
let count = 0;

/** Mutes are not in the stream, so this tells the parts of the page that show one. */
export async function muteTask(guildId: string, id: string, muted: boolean): Promise<void> {
  await write(MUTE, { guildId, id, muted }, { repeatable: true });
  count++;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** A revision for what reads `muted`. */
export const useMuteCount = () => useSyncExternalStore(subscribe, () => count);
