import { useEffect } from 'react';
import { useDraft } from '../ui/drafts';

/** What is in a field that is edited in place, and is not on its way to the service. */
export interface FieldDraft {
  text: string;
  /** The stored text when typing began. */
  base?: string;
  /** Why it was not saved. */
  problem?: string;
  /** The problem is that someone else made it this, which is now also the base. */
  theirs?: string;
}

export const taskField = (taskId: string, field: string) => `task ${taskId} ${field}`;

export const newTaskField = (columnId: string) => `column ${columnId} new task`;

const onScreen = new Set<string>();

export const isOnScreen = (key: string) => onScreen.has(key);

export function useFieldDraft(key: string) {
  useEffect(() => {
    onScreen.add(key);
    return () => void onScreen.delete(key);
  }, [key]);
  return useDraft<FieldDraft>(key);
}
