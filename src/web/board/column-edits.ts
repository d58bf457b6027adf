import type { Column } from '../../client';

/** What one person has done to a project's columns. It can be applied to whatever others have made of them since. */
export interface ColumnEdits {
  changed: Record<string, Partial<Column>>;
  added: Column[];
  removedIds: string[];
  /** Each column that was moved or added, and the one that it was put before. */
  moves: [id: string, beforeId: string][];
}

export const NO_EDITS: ColumnEdits = { changed: {}, added: [], removedIds: [], moves: [] };

export function withEdits(stored: Column[], { changed, added, removedIds, moves }: ColumnEdits): Column[] {
  let columns = [...stored, ...added];
  for (const [id, beforeId] of moves) {
    const [moved, others] = [
      columns.find((column) => column.id === id),
      columns.filter((column) => column.id !== id),
    ];
    const index = others.findIndex((column) => column.id === beforeId);
    if (moved && index >= 0) columns = others.toSpliced(index, 0, moved);
  }
  return columns
    .filter(({ id }) => !removedIds.includes(id))
    .map((column) => ({ ...column, ...changed[column.id] }));
}
