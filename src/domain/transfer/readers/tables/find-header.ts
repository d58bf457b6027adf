import type { ImportMapping } from '../../model';
import { looksLikeDate } from '../values/dates';
import { fold } from '../values/words';
import { type Grid, HEAD_ROWS, isFilled, type Row } from './grid';
import { foldAll, type TableFormat } from './table-format';

/** A place where the table may begin, and the evidence for it. */
export interface Header {
  grid: Grid;
  /** Undefined where the table has no header. */
  row: Row | undefined;
  format: TableFormat | undefined;
  /** Whether its words showed it to be the header. */
  isKnown: boolean;
}

const looksLikeData = (cell: string) => /^\s*\d[\d.,]*\s*$/.test(cell) || looksLikeDate(cell);

const wordsOf = ({ cells }: Row) => [
  ...new Set(cells.filter(isFilled).map((cell) => fold(cell.slice(0, 200)))),
];

const widthOf = ({ cells }: Row) => cells.filter(isFilled).length;

/** The first of those with the highest score. Scores are compared from the left. */
function best<T>(candidates: T[], scoreOf: (candidate: T) => number[]): T | undefined {
  const scored = candidates.map((candidate) => ({ candidate, score: scoreOf(candidate) }));
  const compare = (a: number[], b: number[]) =>
    a.map((part, index) => part - (b[index] ?? 0)).find(Boolean) ?? 0;
  return scored.sort((a, b) => compare(b.score, a.score))[0]?.candidate;
}

/** The first row that is as wide as the table, and so is no title above it. */
function firstWideRow({ rows }: Grid): Row | undefined {
  const head = rows.slice(0, HEAD_ROWS);
  const widest = Math.max(...head.map(widthOf));
  return head.find((row) => widthOf(row) > widest / 2);
}

/** Headers that are also values under `Type` or `Status`. */
const ALSO_VALUES = new Set(
  foldAll('task, story, feature, issue, done, completed, complete, started, to do'),
);

/** Weighs rows by the headers that the formats know, and those that the mapping names. */
class HeaderJudge {
  private readonly known: Set<string>;
  private readonly titles: Set<string>;

  constructor(formats: TableFormat[], mapping: ImportMapping) {
    // A single letter stands for a column's place.
    const named = Object.keys(mapping.columns ?? {})
      .map(fold)
      .filter((name) => name.length > 1);
    this.known = new Set([
      ...named,
      ...formats.flatMap(({ headers }) => foldAll(Object.values(headers).join())),
    ]);
    this.titles = new Set([...named, ...formats.flatMap(({ headers }) => foldAll(headers.title ?? ''))]);
  }

  /** How many known headers a row has, or 0 if it may as well be a task or a title. */
  matchesIn(row: Row, grid: Grid): number {
    const words = wordsOf(row);
    const matches = words.filter((word) => this.known.has(word));
    if (matches.length > 2) return matches.length;
    const mayBeTask =
      row.cells.some(looksLikeData) ||
      (matches[0] !== words[0] && matches.every((word) => ALSO_VALUES.has(word)));
    const isEnough =
      matches.length === 2 || (matches.some((word) => this.titles.has(word)) && row === firstWideRow(grid));
    return isEnough && !mayBeTask ? matches.length : 0;
  }
}

function rowsToTry(grid: Grid, given: number | undefined): (Row | undefined)[] {
  if (given === 0) return [undefined];
  if (given) return grid.rows.filter(({ number }) => number === given);
  const first = firstWideRow(grid);
  return first ? [first.cells.some(looksLikeData) ? undefined : first, ...grid.rows.slice(0, HEAD_ROWS)] : [];
}

/**
 * Finds the row, among sheets or separators, that has the most known headers. Where no row has any, it is the first as
 * wide as the table, unless that looks like a task.
 */
export function findHeader(
  grids: Grid[],
  formats: TableFormat[],
  mapping: ImportMapping,
): Header | undefined {
  const judge = new HeaderJudge(formats, mapping);
  const candidates = grids.flatMap((grid) =>
    rowsToTry(grid, mapping.header_row).map((row) => ({
      grid,
      row,
      matches: row ? judge.matchesIn(row, grid) : 0,
    })),
  );
  const found = best(candidates, ({ grid, row, matches }) => {
    if (!row || !matches) return [0, 0, 0];
    const below = grid.rows.slice(0, 2 * HEAD_ROWS).filter(({ number }) => number > row.number);
    // Of two separators that give the same header, the right one gives rows of its width.
    const aligned = grid.separator ? below.filter(({ cells }) => cells.length === row.cells.length) : [];
    return [Math.sign(below.length), matches, aligned.length];
  });
  if (!found) return undefined;
  const words = found.row ? wordsOf(found.row) : [];
  const has = (headers: string) => foldAll(headers).some((word) => words.includes(word));
  return {
    grid: found.grid,
    row: found.row,
    format: formats.find((each) => each.recognises(has)),
    isKnown: found.matches > 0,
  };
}
