import { text } from 'node:stream/consumers';
import readExcelFile from 'read-excel-file/universal';
import { fromBufferPromise } from 'yauzl';
import { AppError, invalid } from '../../../../platform/errors';
import { MAX_IMPORT_BYTES } from '../../model';
import { tooLarge } from '../board/draft';
import type { Problems } from '../board/problems';
import { wallClockText } from '../values/dates';
import { quoteAll } from '../values/words';
import { type Grid, isFilled, MAX_GRID_COLUMNS, positionOf, requireFewEnoughCells } from './grid';

const MAX_PARTS = 5000;
const MAX_SHEET_ROWS = 1_048_576;

/** A row's or a cell's opening tag, with its address. */
const ADDRESSED =
  /<(?:\w{1,20}:)?(row|c)\s(?:[^<>]{0,300}?\s)?r\s*=\s*["']([A-Z]*)([^"'<>]*)["'][^<>]{0,300}>/g;

export const isZip = (bytes: Uint8Array) =>
  Buffer.from(bytes.subarray(0, 4)).equals(Buffer.from('PK\x03\x04'));

/** How many cells the library will make of a part. It fills the whole rectangle, so one far cell costs gigabytes. */
function spanOf(xml: string, problems: Problems): number {
  let [rows, lastRow, lastColumn] = [0, 0, 0];
  const errors: string[] = [];
  for (const [tag, kind, letters = '', digits] of xml.matchAll(ADDRESSED)) {
    const [row, column] = [Number(digits), positionOf(letters) + 1];
    if (!(row <= MAX_SHEET_ROWS && column <= MAX_GRID_COLUMNS)) throw new RangeError('No such cell');
    rows = Math.max(rows, row);
    if (kind === 'row' || tag.endsWith('/>')) continue;
    [lastRow, lastColumn] = [Math.max(lastRow, row), Math.max(lastColumn, column)];
    if (tag.includes(' t="e"')) errors.push(letters + digits);
  }
  if (errors.length)
    problems.addForFile(`These cells hold errors such as #N/A, and were read as empty: ${quoteAll(errors)}.`);
  // An empty row takes about as much memory as five cells.
  return lastRow * lastColumn + 5 * rows;
}

/** Refuses what the library could not hold. Unpacking stops where a part is longer than the archive says. */
async function requireSmallEnough(bytes: Uint8Array, problems: Problems): Promise<void> {
  const zip = await fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  if (zip.entryCount > MAX_PARTS)
    throw tooLarge(`is a workbook of more than ${MAX_PARTS.toLocaleString('en')} parts`);
  const parts = [];
  for await (const entry of zip.eachEntry()) if (/\.xml(\.rels)?$/.test(entry.fileName)) parts.push(entry);
  if (parts.reduce((sum, part) => sum + part.uncompressedSize, 0) > MAX_IMPORT_BYTES)
    throw tooLarge(`unpacks to more than ${MAX_IMPORT_BYTES / 1024 ** 2} MB; save the sheet as CSV`);
  let cells = 0;
  for (const part of parts) {
    cells += spanOf(await text(await zip.openReadStreamPromise(part)), problems);
    requireFewEnoughCells(cells);
  }
}

/** A number comes as a spreadsheet shows it, in 15 digits, and not as 0.30000000000000004. */
function textOf(cell: unknown): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '#VALUE!' : wallClockText(cell.getTime());
  if (typeof cell === 'number') return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  return typeof cell === 'string' ? cell : '';
}

export async function readWorkbook(bytes: Uint8Array, problems: Problems): Promise<Grid[]> {
  try {
    await requireSmallEnough(bytes, problems);
    return (await readExcelFile(bytes, { trim: false })).map(({ sheet, data }) => ({
      sheet,
      rows: data.flatMap((values, index) => {
        const cells = values.map(textOf);
        return cells.some(isFilled) ? { number: index + 1, cells } : [];
      }),
    }));
  } catch (error) {
    if (error instanceof AppError) throw error;
    throw invalid('file', 'is a zip archive but no workbook, or a damaged one; save it again as xlsx or CSV');
  }
}
