import { z } from 'zod';
import { IMPORT_STATES } from '../entities/import';
import { connectionOf } from './common';
import { enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { TaskStatus } from './project';
import { anyText, defaultable, id, ignoreNull, name } from './rules';
import { DateOrDateTime, DateTime, Json } from './scalars';
import { TaskPriority } from './task';

const ImportState = enumOf(
  'ImportState',
  'How far an import has come. A dry run is done at once.',
  IMPORT_STATES,
);

@ObjectType('How much a file holds, and what has become of its tasks so far.')
export class ImportCountsType {
  @Field(() => Int, 'Projects: one, unless it is an archive.') projects!: number;
  @Field(() => Int, 'Columns of boards.') columns!: number;
  @Field(() => Int, 'Labels.') labels!: number;
  @Field(() => Int, 'Milestones.') milestones!: number;
  @Field(() => Int, 'Tasks.') tasks!: number;
  @Field(() => Int, "Items of tasks' checklists.") subtasks!: number;
  @Field(() => Int, 'Tasks that have a parent.') parents!: number;
  @Field(() => Int, 'Links from a task to one that it waits for.') blockers!: number;
  @Field(() => Int, 'Comments.') comments!: number;
  @Field(() => Int, 'Documents.') documents!: number;
  @Field(() => Int, 'Tickets.') tickets!: number;
  @Field(() => Int, 'Files, attachments and images.') files!: number;
  @Field(() => Int, 'The tasks that it has made.') created!: number;
  @Field(() => Int, 'The tasks that were there, and that it has changed.') updated!: number;
}

@ObjectType('Something that was cut or left out, that the file itself lacks, or that undoing has kept.')
class ImportProblemType {
  @Field(() => String, 'Such as `row 12`, `PAY-7` or `file`.') where!: string;
  @Field(() => String, 'What happened, and what would help.') message!: string;
}

@ObjectType('A task as it was read, with its texts shortened.')
class ImportedTaskType {
  @Field(() => String, 'Its title.') title!: string;
  @Optional(() => String, 'The start of its description.') description?: string;
  @Optional(() => String, 'Its key in the source.') externalId?: string;
  @Field(() => String, "Its column's name.") column!: string;
  @Field(() => TaskStatus, "Its column's status.") status!: string;
  @Field(() => TaskPriority, 'How pressing it is.') priority!: string;
  @Optional(() => DateOrDateTime, 'When it is due.') deadline?: string;
  @Field(() => [String], "Its labels' names.") labels!: string[];
  @Field(() => [String], 'What the file calls its assignees.') assignees!: string[];
}

@ObjectType('A column of the board that a file holds.')
class ImportedColumnType {
  @Field(() => String, 'Its name, by which `mapping.statuses` knows it.') name!: string;
  @Field(() => TaskStatus, 'The status of its tasks.') status!: string;
}

@ObjectType("Somebody to whom a file's tasks are assigned.")
class ImportedPersonType {
  @Field(() => String, 'What the file calls them, by which `mapping.people` knows them.') name!: string;
  @Optional(() => String, 'Their address, if the file has it.') email?: string;
  @Optional(() => ID, 'The member who gets their tasks.') memberId?: string;
}

@ObjectType('The top of a spreadsheet or a CSV file.')
class ImportedTableType {
  @Field(() => [String], "A workbook's sheets. Text has none.") sheets!: string[];
  @Field(() => [String], 'Its headers, by which `mapping.columns` knows its columns.') columnNames!: string[];
  @Field(() => [[String]], 'Its first rows, with a cell for each header.') rows!: string[][];
}

@ObjectType('What a dry run has recognised.')
class ImportPreviewType {
  @Optional(() => String, 'The project that it would make or go into; null for an archive.')
  projectName?: string;
  @Field(() => [ImportedColumnType], "The board's columns, in order.") columns!: object[];
  @Field(() => [ImportedPersonType], 'The first 1,000 assignees.') people!: object[];
  @Field(() => [ImportedTaskType], 'The first ten tasks.') tasks!: object[];
  @Optional(() => ImportedTableType, 'Null unless the file is a table.') table?: object;
}

@ObjectType("One file's way into a guild.")
export class ImportType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ImportState, 'How far it has come.') state!: string;
  @Field(() => String, "The file's name.") name!: string;
  @Field(() => String, 'The format that the file was read as, spelt as in `ImportInput.format`.')
  format!: string;
  @Field(() => Boolean, 'Whether it only read the file. A dry run is kept for a day.') dryRun!: boolean;
  @Optional(() => ID, 'The project that it goes into; null for an archive.') projectId?: string;
  @Field(() => Int, 'How many tasks, documents and files it has to write.') total!: number;
  @Field(() => Int, 'How many of them it has dealt with.') processed!: number;
  @Field(() => [ImportProblemType], 'The first 1,000 problems.') problems!: object[];
  @Field(() => Int, 'How many problems there are.') problemCount!: number;
  @Optional(() => String, 'Why it failed. What it had written stays, and can be undone.') error?: string;
  @Field(() => Json, 'What was given, and what was guessed for the rest. It can be sent back as it is.')
  mapping!: object;
  @Optional(() => ImportPreviewType, 'For a dry run, what it has recognised.') preview?: object;
  @Field(() => ID, 'Who began it.') creatorId!: string;
  @Field(() => DateTime, 'When it was begun.') createdAt!: string;
  @Optional(() => DateTime, 'When it, or its undoing, ended.') finishedAt?: string;
}

export const ImportConnection = connectionOf('Import', () => ImportType);

@InputType('How to import a file. All of it may be left out.')
export class ImportInput {
  @Optional(
    () => ID,
    'The project to import into, or `default`. Without one, a project is made.',
    defaultable(id),
  )
  projectId?: string;
  @Optional(() => String, "The new project's name; the board's or the file's if left out.", defaultable(name))
  projectName?: string;
  @Optional(
    () => String,
    'One of `trello`, `jira`, `linear`, `asana`, `github`, `spreadsheet`, `guildhall-csv` and `guildhall`; recognised from the content if left out.',
    defaultable(anyText(50)),
  )
  format?: string;
  @Optional(() => String, "A text file's encoding, such as `windows-1252`.", defaultable(anyText(50)))
  encoding?: string;
  @Optional(
    () => Json,
    'Overrides what is guessed, as an object or its JSON: `sheet`, `header_row`, `separator`, `columns`, `date_order`, `decimal_mark`, `statuses` and `people`.',
    z.unknown(),
  )
  mapping?: unknown;
  @Optional(() => Boolean, 'Reads the file and reports on it, and changes nothing.', ignoreNull(z.boolean()))
  dryRun?: boolean;
}
