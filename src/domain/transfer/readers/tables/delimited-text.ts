import Papa from 'papaparse';
import { invalid } from '../../../../platform/errors';
import { requireFewEnough, tooLarge } from '../board/draft';
import type { Problems } from '../board/problems';
import {
  type Grid,
  HEAD_ROWS,
  isFilled,
  MAX_GRID_COLUMNS,
  MAX_ROWS,
  requireFewEnoughCells,
  type Row,
} from './grid';

const SEPARATORS = [',', ';', '\t', '|', ', ', '; '];
const HEAD_CHARACTERS = 500_000;

/** Each may cost a pass over the rest of the file. */
const MAX_BROKEN_ROWS = 50;

/** Splitting at `\n` also serves a file with both kinds of line end, since a `\r` that is left is white space. */
const newlineOf = (text: string) =>
  Papa.parse(text.slice(0, HEAD_CHARACTERS), { preview: 1, delimiter: ',' }).meta.linebreak === '\r'
    ? '\r'
    : '\n';

/** The start of the text under each separator that it may have, the likeliest first. */
export function headsOf(text: string, given?: string): Grid[] {
  const head = text.slice(0, HEAD_CHARACTERS);
  const newline = newlineOf(text);
  const guess = () =>
    Papa.parse(head, { newline, preview: HEAD_ROWS, skipEmptyLines: 'greedy', delimitersToGuess: SEPARATORS })
      .meta.delimiter;
  return [...new Set(given ? [given] : [guess(), ...SEPARATORS])].map((separator) => ({
    separator,
    rows: Papa.parse<string[]>(head, { delimiter: separator, newline, preview: 1000 })
      .data.map((cells, index) => ({ number: index + 1, cells }))
      .filter(({ cells }) => cells.some(isFilled)),
  }));
}

function countCells(text: string, marks: string[]): void {
  let cells = 0;
  for (const mark of marks)
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1))
      requireFewEnoughCells(++cells);
}

/** A row whose quotes do not close would swallow the rows below. It is read as one line, with its quotes as text. */
export function parseRows(text: string, separator: string, problems: Problems): Row[] {
  const newline = newlineOf(text);
  countCells(text, [separator, newline]);
  const rows: Row[] = [];
  let number = 0;
  const add = (cells: string[]) => {
    number++;
    if (cells.length > MAX_GRID_COLUMNS)
      throw tooLarge(`has more than ${MAX_GRID_COLUMNS.toLocaleString('en')} cells in row ${number}`);
    if (cells.some(isFilled) && rows.push({ number, cells }) > MAX_ROWS) requireFewEnough(rows.length);
  };

  for (let rest = text, broken = 0; ; broken++) {
    const brokenAt = parseUntilBroken(rest, { delimiter: separator, newline }, add);
    if (brokenAt === undefined) return rows;
    if (broken === MAX_BROKEN_ROWS)
      throw invalid(
        'file',
        `has quotes that do not close in row ${number + 1} and in ${broken} rows before it; save it as CSV again, or correct mapping.separator`,
      );
    const [line = ''] = rest.slice(brokenAt).split(newline, 1);
    add(line.split(separator).map((cell) => cell.replace(/^"([^"]*)"\r?$/, '$1')));
    problems.add(
      `row ${number}`,
      'A quote in it does not close, so the row was read up to the end of its line. Check its task.',
    );
    rest = rest.slice(brokenAt + line.length + 1);
  }
}

/** Gives the place at which a row with broken quotes begins, if there is one. */
function parseUntilBroken(text: string, config: Papa.ParseConfig<string[]>, add: (cells: string[]) => void) {
  let [rowStart, isBroken] = [0, false];
  Papa.parse<string[]>(text, {
    ...config,
    fastMode: false,
    step({ data, errors, meta }, parser) {
      isBroken = errors.length > 0;
      if (isBroken) return parser.abort();
      add(data);
      rowStart = meta.cursor;
    },
  });
  return isBroken ? rowStart : undefined;
}

/**
 * Brings a row with unquoted separators back to the header's width. In prose a comma is followed by a space, which shows
 * where a cell was torn. Failing that, the last cell takes what is left over.
 */
export function rejoinCells(row: Row, width: number, separator: string, problems: Problems): void {
  const { cells } = row;
  const surplus = cells.length - width;
  if (surplus <= 0) return;
  const isTorn = (cell: string, position: number) => position > 0 && /^ \S/.test(cell);
  if (cells.filter(isTorn).length === surplus) {
    row.cells = [];
    for (const [position, cell] of cells.entries())
      row.cells.push(isTorn(cell, position) ? `${row.cells.pop()}${separator}${cell}` : cell);
  } else if (cells.slice(width).some(isFilled)) {
    row.cells = [...cells.slice(0, width - 1), cells.slice(width - 1).join(separator)];
  } else return;
  if (width > 1)
    problems.add(
      `row ${row.number}`,
      `It has ${cells.length} cells and the header ${width}, so some were joined. Check its task, or put quotes round text that holds "${separator}".`,
    );
}
