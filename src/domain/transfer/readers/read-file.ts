import Papa from 'papaparse';
import { invalid } from '../../../platform/errors';
import type { ImportedTask, ReadOptions, ReadResult } from '../model';

/**
 * Reads an export or a spreadsheet into the neutral model. It touches nothing but its arguments.
 * A file that is unreadable or ambiguous is refused with an `AppError`, whose field is the option that settles it.
 */
export async function readImportFile(bytes: Uint8Array, options: ReadOptions): Promise<ReadResult> {
  const text = await Promise.resolve(new TextDecoder(options.encoding).decode(bytes));
  const [columnNames = [], ...rows] = Papa.parse<string[]>(text, { skipEmptyLines: true }).data;
  const titleAt = columnNames.findIndex((name) => /^(title|name|task)$/i.test(name));
  if (titleAt < 0) throw invalid('mapping.columns', 'must say which column holds the titles');
  const tasks = rows.map((cells, index): ImportedTask => ({
    key: `row ${index + 2}`,
    externalId: null,
    where: `row ${index + 2}`,
    title: cells[titleAt] ?? '',
    description: null,
    column: 'To do',
    priority: 'NORMAL',
    effort: null,
    startDate: null,
    deadline: null,
    createdAt: null,
    updatedAt: null,
    startedAt: null,
    completedAt: null,
    creatorName: null,
    assignees: [],
    labels: [],
    milestone: null,
    subtasks: [],
    parentKey: null,
    blockerKeys: [],
    comments: [],
  }));
  return {
    format: 'spreadsheet',
    board: {
      name: null,
      columns: [{ name: 'To do', status: 'TODO' }],
      labels: [],
      milestones: [],
      people: [],
      tasks,
    },
    problems: [],
    mapping: {},
    table: { sheets: [], columnNames, rows: rows.slice(0, 10) },
  };
}
