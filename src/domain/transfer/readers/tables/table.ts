import { invalid } from '../../../../platform/errors';
import type { ColumnRole, ImportMapping } from '../../model';
import { fold, identityOf, quote, quoteAll } from '../values/words';
import { isFilled, letterOf, positionOf, type Row } from './grid';
import { foldAll, type TableFormat } from './table-format';

export interface Column {
  /** Unique in the table. */
  name: string;
  /** Its header, folded. */
  word: string;
  /** Several where a format repeats the header. */
  positions: number[];
  role: ColumnRole;
}

/** A task takes values from every column that has one of these roles. */
export const SHARED_ROLES = new Set<ColumnRole>([
  'labels',
  'parent',
  'blocked_by',
  'blocks',
  'checklist',
  'comment',
  'note',
  'built_in',
  'ignore',
]);

export const cellsOf = (row: Row, column: Column) =>
  column.positions.map((position) => row.cells[position] ?? '').filter(isFilled);

/** The rows below a header, and what each column is read as. */
export class Table {
  readonly columns: Column[];
  private readonly filled = new Set<number>();
  private readonly lookedUp = new Set<Column>();

  constructor(
    header: Row | undefined,
    readonly rows: Row[],
    readonly format: TableFormat,
    chosen: ImportMapping['columns'] = {},
  ) {
    for (const { cells } of rows)
      cells.forEach((cell, position) => isFilled(cell) && this.filled.add(position));
    this.columns = this.nameColumns(header?.cells ?? []);
    const settled = this.applyChoices(chosen);
    this.guessRoles(settled);
  }

  /** The columns under these headers, unless the mapping leaves them out. */
  under(headers: string): Column[] {
    const words = foldAll(headers);
    const columns = this.columns.filter(({ word, role }) => role !== 'ignore' && words.includes(word));
    for (const column of columns) this.lookedUp.add(column);
    return columns;
  }

  /** Gives a function for a row's cell under one of these headers. */
  cellUnder(headers: string): (row: Row) => string {
    const columns = this.under(headers);
    return (row) => columns.flatMap((column) => cellsOf(row, column))[0]?.trim() ?? '';
  }

  *cellsWith(roles: ColumnRole[]): Generator<string> {
    for (const column of this.columns)
      if (roles.includes(column.role))
        for (const row of this.rows) for (const cell of cellsOf(row, column)) yield cell.trim();
  }

  /** The columns with values that nothing has read. */
  leftOut(): Column[] {
    const isUnread = (column: Column) =>
      column.role === 'ignore' || (column.role === 'built_in' && !this.lookedUp.has(column));
    return this.columns.filter((column) => this.hasValues(column) && isUnread(column));
  }

  private hasValues = ({ positions }: Column) => positions.some((position) => this.filled.has(position));

  private nameColumns(headers: string[]): Column[] {
    const columns = new Map<string, Column>();
    const width = Math.max(headers.length - 1, ...this.filled) + 1;
    for (let position = 0; position < width; position++) {
      const header = (headers[position] ?? '')
        .slice(0, 200)
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .toWellFormed();
      if (!header && !this.filled.has(position)) continue;
      let name = header || `Column ${letterOf(position)}`;
      const twin = columns.get(identityOf(name));
      if (twin && this.format.repeatsHeaders) twin.positions.push(position);
      else {
        while (columns.has(identityOf(name))) name += ` (${letterOf(position)})`;
        columns.set(identityOf(name), { name, word: fold(header), positions: [position], role: 'note' });
      }
    }
    return [...columns.values()];
  }

  private applyChoices(chosen: Record<string, ColumnRole>): Set<Column> {
    const byName = new Map(this.columns.map((column) => [identityOf(column.name), column]));
    const byLetter = (name: string) =>
      /^[A-Z]{1,3}$/.test(name) && this.columns.find(({ positions }) => positions.includes(positionOf(name)));
    return new Set(
      Object.entries(chosen).map(([name, role]) => {
        const column = byName.get(identityOf(name)) ?? byLetter(name);
        if (!column)
          throw invalid(
            'mapping.columns',
            `names ${quote(name)}, which is no column. The columns are ${quoteAll(this.columns.map((each) => each.name))}`,
          );
        return Object.assign(column, { role });
      }),
    );
  }

  private guessRoles(settled: Set<Column>): void {
    for (const [role, headers] of Object.entries(this.format.headers) as [ColumnRole, string][]) {
      const isShared = SHARED_ROLES.has(role);
      if (!isShared && this.columns.some((column) => column.role === role)) continue;
      const fitting = [...new Set(foldAll(headers))]
        .flatMap((word) => this.columns.filter((column) => column.word === word && !settled.has(column)))
        .sort((a, b) => Number(this.hasValues(b)) - Number(this.hasValues(a)));
      for (const column of isShared ? fitting : fitting.slice(0, 1))
        settled.add(Object.assign(column, { role }));
    }
  }
}
