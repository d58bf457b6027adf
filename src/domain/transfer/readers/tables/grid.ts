import { MAX_IMPORT_TASKS } from '../../model';
import { tooLarge } from '../board/draft';

export interface Row {
  /** As a spreadsheet shows it. */
  number: number;
  cells: string[];
}

/** A sheet, or text split at one separator, without its empty rows. */
export interface Grid {
  sheet?: string;
  separator?: string;
  rows: Row[];
}

/** Empty ones count, since they take memory too. */
const MAX_CELLS = 30_000_000;
export const MAX_GRID_COLUMNS = 16_384;

/** A header is looked for among this many rows. */
export const HEAD_ROWS = 30;

/** Leaves room for what stands above and below the tasks. */
export const MAX_ROWS = MAX_IMPORT_TASKS + 2 * HEAD_ROWS;

export const isFilled = (cell: string | undefined) => cell !== undefined && cell.trim() !== '';

export function requireFewEnoughCells(cells: number): void {
  if (cells > MAX_CELLS)
    throw tooLarge(
      `spans more than ${MAX_CELLS.toLocaleString('en')} cells; delete what is not needed, or import it in parts`,
    );
}

/** `A` for the first column, and `AA` for the 27th. */
export const letterOf = (position: number): string =>
  (position < 26 ? '' : letterOf(Math.floor(position / 26) - 1)) + String.fromCharCode(65 + (position % 26));

export const positionOf = (letters: string) =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
