import { readdirSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import writeExcelFile from 'write-excel-file/node';
import { readImportFile } from '../../../src/domain/transfer/readers/read-file';

const FOLDER = 'tests/transfer/samples';

export const SAMPLES = readdirSync(FOLDER);
export const sample = (name) => readFileSync(`${FOLDER}/${name}`, 'utf8');

export const csv = (rows, config = {}) => Papa.unparse(rows, { newline: '\n', ...config });
export const rowsOf = (text) => Papa.parse(text, { skipEmptyLines: true }).data;

/** An xlsx file with these sheets, each a list of rows. */
export const workbook = (sheets) =>
  writeExcelFile(
    // The library takes only objects made outside Jest's sandbox, as a clone is.
    structuredClone(
      Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows, dateFormat: 'yyyy-mm-dd' })),
    ),
  ).toBuffer();

/** Reads bytes, text, or anything else as its JSON. */
export async function read(file, options = {}) {
  const bytes = ArrayBuffer.isView(file)
    ? file
    : Buffer.from(typeof file === 'string' ? file : JSON.stringify(file));
  const result = await readImportFile(bytes, { timezone: 'Europe/Berlin', ...options });
  const { tasks } = result.board;
  return {
    ...result,
    tasks,
    titles: tasks.map(({ title }) => title),
    task: (titleOrKey) => tasks.find(({ key, title }) => key === titleOrKey || title === titleOrKey),
    report: result.problems.map(({ where, message }) => `${where}: ${message}`),
  };
}

/** The status and message with which a file is refused. */
export const refusalOf = (file, options = {}) =>
  read(file, options).then(
    () => 'it was read',
    (error) => `${error.status} ${error.message}`,
  );

/** The board without its tasks' places in the file. */
export const contentOf = ({ board }) => ({
  ...board,
  tasks: board.tasks.map((task) => ({ ...task, where: '' })),
});

export const columnsOf = ({ board }) => board.columns.map(({ name, status }) => `${name}: ${status}`);
