import { invalid } from '../../../platform/errors';
import { BrokenJson, parseJson } from '../../../platform/json';
import {
  type FileFormat,
  type ImportMapping,
  MAX_IMPORT_BYTES,
  type ReadOptions,
  type ReadResult,
} from '../model';
import { asana } from './asana';
import { assembleBoard } from './board/assemble-board';
import { type DraftBoard, tooLarge } from './board/draft';
import { Problems } from './board/problems';
import { decodeText } from './decode-text';
import { isGitHub, readGitHub } from './github';
import { jira } from './jira';
import { linear } from './linear';
import { spreadsheet } from './spreadsheet';
import { readDelimitedText, readSheets, type TableFormats } from './tables/read-table';
import type { Reading } from './tables/table-format';
import { isZip, readWorkbook } from './tables/workbook';
import { tasksCsv } from './tasks-csv';
import { isTrello, readTrello } from './trello';

type Found = Pick<ReadResult, 'format' | 'table'> & { draft: DraftBoard };

const TABLE_FORMATS: TableFormats = [tasksCsv, jira, linear, asana, spreadsheet];

const JSON_FORMATS = [
  { name: 'trello', recognises: isTrello, read: readTrello },
  { name: 'github', recognises: isGitHub, read: readGitHub },
] as const;

/** A table may begin with a bracket too, as in `[Draft] Plan`. JSON below a comment or a fence is refused as JSON. */
const STARTS_AS_JSON = /^\s*((\/\/|```).*\s+)?(\{\s*["}]|\[\s*[[\]{])/;

function readJson(text: string, format: FileFormat | undefined, reading: Reading): Found {
  let json: unknown;
  try {
    json = parseJson(text);
  } catch (error) {
    throw error instanceof BrokenJson ? invalid('file', error.message) : error;
  }
  const found = JSON_FORMATS.find(({ name, recognises }) => (format ? name === format : recognises(json)));
  if (!found) throw invalid('file', "is JSON, but holds neither Trello's cards nor GitHub's issues");
  return { format: found.name, draft: found.read(json, reading), table: null };
}

async function readContent(bytes: Uint8Array, options: ReadOptions, reading: Reading): Promise<Found> {
  const { format, encoding } = options;
  const chosen = TABLE_FORMATS.find(({ name }) => name === format);
  const formats: TableFormats = chosen ? [chosen] : TABLE_FORMATS;
  const hasNoUseFor = (kind: string, ...settings: (keyof ImportMapping)[]) => {
    for (const setting of settings.filter((each) => each in reading.mapping)) {
      reading.problems.addForFile(`mapping.${setting} does not apply to ${kind}.`);
      delete reading.mapping[setting];
    }
  };

  if (isZip(bytes)) {
    if (format && !chosen)
      throw invalid('format', `is ${format}, which is JSON, but the file is a zip archive or a workbook`);
    if (encoding) reading.problems.addForFile('encoding does not apply to a workbook.');
    hasNoUseFor('a workbook', 'separator');
    return readSheets(await readWorkbook(bytes, reading.problems), formats, reading);
  }
  const text = decodeText(bytes, encoding);
  if (format ? !chosen : STARTS_AS_JSON.test(text.slice(0, 1000))) {
    hasNoUseFor('JSON', 'sheet', 'separator', 'header_row', 'columns', 'decimal_mark');
    return readJson(text, format, reading);
  }
  hasNoUseFor('a text file', 'sheet');
  return readDelimitedText(text, formats, reading);
}

/**
 * Reads an export or a spreadsheet into the neutral model. It touches nothing but its arguments.
 * A file that is unreadable or ambiguous is refused with an `AppError`, whose field is the option that settles it.
 */
export async function readImportFile(bytes: Uint8Array, options: ReadOptions): Promise<ReadResult> {
  if (bytes.length > MAX_IMPORT_BYTES)
    throw tooLarge(`is larger than ${MAX_IMPORT_BYTES / 1024 ** 2} MB; import it in parts`);
  const [mapping, problems] = [{ ...options.mapping }, new Problems()];
  const { format, draft, table } = await readContent(bytes, options, {
    timezone: options.timezone,
    mapping,
    problems,
  });
  const board = assembleBoard(draft, mapping, problems);
  const statuses = Object.fromEntries(board.columns.map(({ name, status }) => [name, status]));
  return { format, board, table, problems: problems.list(), mapping: { ...mapping, statuses } };
}
