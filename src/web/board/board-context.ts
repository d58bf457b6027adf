import { createContext, use } from 'react';
import type { BoardStore } from './sync/board-store';
import type { Frame } from './sync/load-board';

export interface Board extends Frame {
  project: NonNullable<Frame['project']>;
  store: BoardStore;
  /** Opens the panel on a task, or closes it. */
  openTask: (id?: string) => void;
}

/** Leaves the cards out, so that a change to one does not draw the others again. */
export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  const board = use(BoardContext);
  if (!board) throw new Error('There is no board around this component.');
  return board;
}
