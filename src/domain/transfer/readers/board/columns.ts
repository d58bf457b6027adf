import { DEFAULT_COLUMN_NAMES, TASK_STATUSES, type TaskStatus } from '../../../../../entities/project';
import { MAX_COLUMNS } from '../../../../../schema/project';
import type { ImportedColumn, ImportMapping } from '../../model';
import { meansCancelled, statusNamed } from '../values/keywords';
import { counted, identityOf, quote, quoteAll } from '../values/words';
import type { DraftTask } from './draft';
import { TextFitter } from './fit-text';
import type { Problems } from './problems';

const SET_ASIDE = ['Cancelled', 'Archived'];

/** Leaves room for a column of each status, and for those that tasks are set aside in. */
const MAX_FROM_FILE = MAX_COLUMNS - TASK_STATUSES.length - SET_ASIDE.length;

const columnIdentity = (name: string) => identityOf(name).replace(/\.$/, '');

/** Decides the board's columns, and which one each task goes to. */
export class BoardColumns {
  private readonly columns = new Map<string, ImportedColumn & { stated: TaskStatus | null }>();
  private readonly chosen: Map<string, TaskStatus>;
  private finishedElsewhere = 0;

  /** Without an order, columns go by status and then as they first appear. */
  constructor(
    private readonly order: string[] | undefined,
    private readonly statuses: NonNullable<ImportMapping['statuses']> = {},
    private readonly problems: Problems,
  ) {
    this.chosen = new Map(Object.entries(statuses).map(([name, status]) => [columnIdentity(name), status]));
  }

  /** Gives the name of each task's column. */
  place(tasks: DraftTask[]): Map<DraftTask, string> {
    for (const name of this.order ?? []) this.fromFile(name, null, 'file');
    // All of the file's columns are known before a finished task looks for one that is done.
    const own = tasks.map((task) => this.ownColumnOf(task));
    const placed = new Map(tasks.map((task, index) => [task, this.finalColumnOf(task, own[index]).name]));
    if (this.finishedElsewhere)
      this.problems.addForFile(
        `${counted(this.finishedElsewhere, 'finished task')} in other columns went to ${quote(this.firstWith('DONE').name)}.`,
      );
    const unknown = Object.keys(this.statuses).filter((name) => !this.columns.has(columnIdentity(name)));
    if (unknown.length)
      this.problems.addForFile(`mapping.statuses names no column with ${quoteAll(unknown)}.`);
    return placed;
  }

  list(): ImportedColumn[] {
    const rankOf = ({ name, status }: ImportedColumn) =>
      SET_ASIDE.includes(name)
        ? TASK_STATUSES.length + SET_ASIDE.indexOf(name)
        : this.order
          ? 0
          : TASK_STATUSES.indexOf(status);
    return Array.from(this.columns.values(), ({ name, status }) => ({ name, status })).sort(
      (a, b) => rankOf(a) - rankOf(b),
    );
  }

  private ownColumnOf(task: DraftTask): ImportedColumn | undefined {
    if (task.isArchived) return this.named('Archived', 'DONE');
    if (task.isCancelled && !this.isKeptByChoice(task.column)) return this.named('Cancelled', 'DONE');
    if (!task.column) return undefined;
    const column = this.fromFile(task.column, task.columnStatus, task.where);
    if (!column) {
      task.notes.push({ name: 'Column', text: task.column });
      task.columnStatus ??= statusNamed(task.column) ?? null;
    }
    return column;
  }

  /** A status such as `Rejected` means cancelled, unless the mapping says what it means. */
  private isKeptByChoice(column: string | null): boolean {
    return column !== null && meansCancelled(column) && this.chosen.has(columnIdentity(column));
  }

  private finalColumnOf(task: DraftTask, own: ImportedColumn | undefined): ImportedColumn {
    if (!own) return this.firstWith(task.isDone ? 'DONE' : (task.columnStatus ?? 'TODO'));
    if (!task.isDone || own.status === 'DONE' || task.isArchived) return own;
    this.finishedElsewhere++;
    return this.firstWith('DONE');
  }

  private fromFile(given: string, stated: TaskStatus | null, where: string): ImportedColumn | undefined {
    const fit = (name: string) => new TextFitter(where, this.problems).name(name, "A column's name");
    let name = fit(given);
    // Two projects of one export may mean different things by one name.
    const earlier = this.columns.get(columnIdentity(name))?.stated;
    if (stated && earlier && stated !== earlier) name = fit(`${name} (${DEFAULT_COLUMN_NAMES[stated]})`);
    if (!name) return undefined;
    if (this.columns.size < MAX_FROM_FILE || this.columns.has(columnIdentity(name)))
      return this.named(name, stated);
    this.problems.addForFile(
      `Only the first ${MAX_FROM_FILE} columns were made. The tasks of the others have their column's name in the description.`,
    );
    return undefined;
  }

  private firstWith(status: TaskStatus): ImportedColumn {
    for (const column of this.columns.values())
      if (column.status === status && !SET_ASIDE.includes(column.name)) return column;
    return this.named(DEFAULT_COLUMN_NAMES[status], status);
  }

  private named(name: string, stated: TaskStatus | null): ImportedColumn {
    const identity = columnIdentity(name);
    const status = this.chosen.get(identity) ?? stated ?? statusNamed(name) ?? 'TODO';
    const column = this.columns.get(identity) ?? { name, status, stated };
    this.columns.set(identity, column);
    return column;
  }
}
