import { invalid } from '../../../../platform/errors';
import type { FileFormat, TablePreview } from '../../model';
import { type DraftBoard, requireFewEnough } from '../board/draft';
import { fold, identityOf, quoteAll } from '../values/words';
import { headsOf, parseRows, rejoinCells } from './delimited-text';
import { findHeader, type Header } from './find-header';
import { type Grid, isFilled, MAX_ROWS, type Row } from './grid';
import { cellsOf, Table } from './table';
import type { Reading, TableFormat } from './table-format';

export interface TableResult {
  format: FileFormat;
  draft: DraftBoard;
  table: TablePreview;
}

/** The formats to choose from. The first is taken where none is recognised. */
export type TableFormats = [TableFormat, ...TableFormat[]];

const PREVIEW_ROWS = 10;
const PREVIEW_CHARACTERS = 200;

function requireHeader(grids: Grid[], formats: TableFormats, { mapping }: Reading): Header {
  const header = findHeader(grids, formats, mapping);
  if (header) return header;
  if (mapping.header_row)
    throw invalid('mapping.header_row', `names row ${mapping.header_row}, which is empty`);
  throw invalid('file', 'is empty');
}

export function readDelimitedText(text: string, formats: TableFormats, reading: Reading): TableResult {
  const header = requireHeader(headsOf(text, reading.mapping.separator), formats, reading);
  const { separator = ',' } = header.grid;
  const rows = parseRows(text, separator, reading.problems);
  if (header.row)
    for (const row of rows)
      if (row.number > header.row.number)
        rejoinCells(row, header.row.cells.length, separator, reading.problems);
  reading.mapping.separator = separator;
  return readTable({ ...header, grid: { rows } }, formats, [], reading);
}

export function readSheets(sheets: Grid[], formats: TableFormats, reading: Reading): TableResult {
  const { mapping, problems } = reading;
  const namesOf = (grids: Grid[]) => grids.map(({ sheet = '' }) => sheet);
  const wanted = sheets.filter(
    ({ sheet = '' }) => mapping.sheet === undefined || identityOf(sheet) === identityOf(mapping.sheet),
  );
  if (sheets.length && !wanted.length)
    throw invalid('mapping.sheet', `must be one of ${quoteAll(namesOf(sheets))}`);
  const header = requireHeader(wanted, formats, reading);
  const others = wanted.filter((sheet) => sheet !== header.grid && sheet.rows.length);
  if (others.length)
    problems.addForFile(
      `One sheet is read at a time, and mapping.sheet chooses it. Not read: ${quoteAll(namesOf(others))}.`,
    );
  mapping.sheet = header.grid.sheet;
  if (header.grid.rows.length > MAX_ROWS) requireFewEnough(header.grid.rows.length);
  return readTable(header, formats, namesOf(sheets), reading);
}

/** Leaves out what stands above the header, the header where files were joined, dividing lines, and a last row of totals. */
function taskRowsOf({ grid, row: header }: Header, { problems }: Reading): Row[] {
  const isHeader = ({ cells }: Row) =>
    cells.length > 1 &&
    header?.cells.every((cell, position) => cell.trim() === (cells[position] ?? '').trim());
  const isTotal = ({ cells }: Row) => {
    const words = cells.filter((cell) => /\p{L}/u.test(cell));
    return words.length === 1 && /^(grand)?(totals?|sum|summe|gesamt)$/.test(fold(words.join()));
  };
  const flawOf = (row: Row) => {
    if (row.number < (header?.number ?? 0)) return 'stands above the header';
    if (row.cells.every((cell) => /^[-=_`\s]*$/.test(cell))) return 'is a dividing line';
    if (isHeader(row)) return 'repeats the header';
    return row === grid.rows.at(-1) && isTotal(row) ? 'is a row of totals' : undefined;
  };
  return grid.rows.filter((row) => {
    // `sep=;` tells Excel the separator.
    if (row.number === header?.number || (row.number === 1 && /^sep=.?\s*$/i.test(row.cells.join(''))))
      return false;
    const flaw = flawOf(row);
    if (flaw)
      problems.add(
        `row ${row.number}`,
        `It ${flaw}, and was left out. It holds ${quoteAll(row.cells.filter(isFilled))}.`,
      );
    return !flaw;
  });
}

function readTable(header: Header, formats: TableFormats, sheets: string[], reading: Reading): TableResult {
  const { mapping, problems } = reading;
  const format = header.format ?? formats[0];
  const table = new Table(header.row, taskRowsOf(header, reading), format, mapping.columns);
  const columnNames = table.columns.map(({ name }) => name);
  if (!table.columns.some(({ role }) => role === 'title'))
    throw invalid(
      'mapping.columns',
      `must say which column holds the titles, as in {"A": "title"}, since no header does. The columns are ${quoteAll(columnNames)}. If those are not the headers, mapping.header_row gives their row, or 0 for none`,
    );
  if (header.row && !header.isKnown && mapping.header_row === undefined)
    problems.add(
      `row ${header.row.number}`,
      'It was taken for the header. If it is a task, set mapping.header_row to 0.',
    );
  mapping.header_row = header.row?.number ?? 0;
  mapping.columns = Object.fromEntries(table.columns.map(({ name, role }) => [name, role]));

  const draft = format.read(table, reading);
  const leftOut = table.leftOut().map(({ name }) => name);
  if (leftOut.length) problems.addForFile(`These columns were left out: ${quoteAll(leftOut)}.`);
  const rows = table.rows
    .slice(0, PREVIEW_ROWS)
    .map((row) =>
      table.columns.map((column) =>
        cellsOf(row, column)
          .join(', ')
          .trim()
          .slice(0, PREVIEW_CHARACTERS)
          .replaceAll('\0', '')
          .toWellFormed(),
      ),
    );
  return { format: format.name, draft, table: { sheets, columnNames, rows } };
}
