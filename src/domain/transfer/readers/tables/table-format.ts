import type { ColumnRole, FileFormat, ImportMapping } from '../../model';
import type { DraftBoard } from '../board/draft';
import type { Problems } from '../board/problems';
import { fold } from '../values/words';
import type { Table } from './table';

/** What a format's reader is given beside the file. It adds its guesses to `mapping`. */
export interface Reading {
  timezone: string;
  mapping: ImportMapping;
  problems: Problems;
}

/** One kind of table. Each list of headers has commas between them. */
export interface TableFormat {
  name: FileFormat;
  /** `has` says whether the header row holds one of these headers. */
  recognises(has: (headers: string) => boolean): boolean;
  /** The headers of each role, the best first. Any other column is a note. */
  headers: Partial<Record<ColumnRole, string>>;
  /** Whether a list comes as several columns under one header. */
  repeatsHeaders?: boolean;
  read(table: Table, reading: Reading): DraftBoard;
}

export const foldAll = (headers: string) => headers.split(',').map(fold);
