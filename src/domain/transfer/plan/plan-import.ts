import { invalid } from '../../../platform/errors';
import { newId } from '../../../platform/ids';
import { excerpt } from '../../text/plain-text';
import type { FileFormat, ImportProblem, ReadOptions, ReadResult } from '../model';
import { readImportFile } from '../readers/read-file';
import { ARCHIVE_FORMAT } from '../records';
import { boardContents } from './board-contents';
import { cutIntoSteps, matched, type Matches } from './cut-into-steps';
import { type Archive, isArchive, readArchive } from './read-archive';
import type { Parts } from './steps';
import { countsOf, firstTasksOf, MAX_PROBLEMS, namedIn, shortened, type Summary } from './summary';

export interface PlanOptions extends Omit<ReadOptions, 'format'> {
  format?: FileFormat | typeof ARCHIVE_FORMAT;
}

/** A step as JSON, or the bytes of a file that a later step names by `key`. */
export type Piece = { work: string } | { key: string; bytes: Uint8Array };

export interface Plan {
  summary: Summary;
  /** The most that one task would have, roles included. */
  mostAssignees: (matches: Matches) => number;
  pieces: (matches: Matches) => Generator<Piece>;
}

/** Enough to tell an image's type by. */
const HEAD_BYTES = 64;

/** JSON with neither a NUL nor half a surrogate pair, which PostgreSQL cannot store. */
const storable = (value: unknown) =>
  JSON.stringify(value).replace(/\\\\|\\u(0000|d[89a-f]..)/g, (escape, flaw) => (flaw ? '\uFFFD' : escape));

async function readAnyFormat(
  bytes: Uint8Array,
  { format, ...options }: PlanOptions,
): Promise<Archive & Pick<ReadResult, 'mapping' | 'table'> & { format: string }> {
  if (format === ARCHIVE_FORMAT || (!format && isArchive(bytes))) {
    const { people: _, ...others } = options.mapping ?? {};
    if (options.encoding) throw invalid('encoding', 'cannot be given for an archive');
    if (Object.keys(others).length > 0) throw invalid('mapping', 'can name only people for an archive');
    return { ...(await readArchive(bytes)), format: ARCHIVE_FORMAT, mapping: {}, table: null };
  }
  const { board, ...read } = await readImportFile(bytes, { ...options, format });
  return { ...read, contents: boardContents(board, read.format), blobs: new Map() };
}

/** Takes out of the contents what names something that the file lacks, and says so. */
function dropOrphans({ contents, blobs }: Archive): ImportProblem[] {
  const problems: ImportProblem[] = [];
  contents.files = contents.files.filter(({ id, name, size, withheld }) => {
    if (blobs.get(id)?.length === size) return true;
    problems.push({
      where: `file ${name}`,
      message: `Left out: ${withheld ?? 'the archive lacks its bytes'}.`,
    });
    return false;
  });
  const taskIds = new Set(contents.tasks.map(({ id }) => id));
  for (const { number, parentId, dependencyIds } of contents.tasks)
    if ([parentId, ...dependencyIds].some((id) => id !== null && !taskIds.has(id)))
      problems.push({
        where: `task #${number}`,
        message: 'Its link to a task that the archive lacks was left out.',
      });
  const { length } = contents.comments;
  contents.comments = contents.comments.filter(({ taskId }) => taskIds.has(taskId));
  if (contents.comments.length < length)
    problems.push({
      where: 'comments',
      message: `Left out: ${length - contents.comments.length} on tasks that the archive lacks.`,
    });
  return problems;
}

/** Reads a file of any format, and works out the steps that write it. It touches nothing but its arguments. */
export async function planImport(bytes: Uint8Array, options: PlanOptions): Promise<Plan> {
  const read = await readAnyFormat(bytes, options);
  const { format, contents, blobs, mapping, table } = read;
  const problems = [...read.problems, ...dropOrphans(read)];
  const summary: Summary = {
    format,
    board: format === ARCHIVE_FORMAT ? undefined : contents.projects[0],
    hasPersonalProjects: contents.projects.some(({ isPersonal }) => isPersonal),
    counts: countsOf(contents),
    problems: problems.slice(0, MAX_PROBLEMS).map(shortened),
    problemCount: problems.length,
    mapping,
    ...namedIn(contents),
    labelNames: contents.labels.map(({ name }) => name),
    milestoneNames: contents.milestones.map(({ name }) => name),
    mostLabels: contents.tasks.reduce((most, { labelIds }) => Math.max(most, labelIds.length), 0),
    table: table && { ...table, rows: table.rows.map((cells) => cells.map((cell) => excerpt(cell))) },
    firstTasks: firstTasksOf(contents),
  };

  const mostAssignees = ({ people, roles }: Matches) =>
    contents.tasks.reduce(
      (most, task) =>
        Math.max(
          most,
          matched(task.assignedUserIds, people).length + matched(task.assignedRoleIds, roles).length,
        ),
      0,
    );

  function* pieces(matches: Matches): Generator<Piece> {
    const files: Parts['files'][] = [];
    for (const file of contents.files) {
      const [key, blob = Buffer.alloc(0)] = [newId(), blobs.get(file.id)];
      files.push({ ...file, key, head: blob.toString('base64', 0, HEAD_BYTES), where: `file ${file.name}` });
      // A copy, or all of the memory that it is a part of would be sent with it.
      yield { key, bytes: new Uint8Array(blob) };
    }
    for (const work of cutIntoSteps(contents, files, matches)) yield { work: storable(work) };
  }
  return { summary: JSON.parse(storable(summary)) as Summary, mostAssignees, pieces };
}
