import { listOf } from '../src/platform/validation';
import { enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { FileSourceEnum, FileType } from './file';
import { shapeOf } from './input';
import { MAX_IDS, uuid } from './rules';
import { DateTime, Long } from './scalars';

@ObjectType('What the caller may see of one source of files.')
export class SourceUsageType {
  @Field(() => FileSourceEnum, 'The source.') source!: string;
  @Field(() => Long, 'The size of its files.') bytes!: number;
  @Field(() => Int, 'How many there are.') count!: number;
}

@ObjectType("What a guild's files take up.")
export class StorageUsageType {
  @Field(() => Long, 'All files, seen by the caller or not.') totalBytes!: number;
  @Field(() => Long, 'What the plan allows.') limitBytes!: number;
  @Field(() => Long, 'The part of the total that the caller may not see.') restrictedBytes!: number;
  @Field(() => [SourceUsageType], 'The rest, for each source.') sources!: SourceUsageType[];
}

@InputType('A file to delete.')
class CleanupItemInput {
  @Field(() => FileSourceEnum, 'Where it lives.') source!: keyof typeof FileSourceEnum;
  @Field(() => ID, 'Its id.', uuid) id!: string;
}

@InputType('Files to delete.')
export class CleanupInput {
  @Field(() => [CleanupItemInput], 'The files.', listOf(shapeOf(CleanupItemInput), MAX_IDS))
  items!: CleanupItemInput[];
}

@ObjectType('A file that a cleanup deleted.')
class CleanedItemType {
  @Field(() => FileSourceEnum, 'Where it lived.') source!: string;
  @Field(() => ID, 'Its id.') id!: string;
}

@ObjectType('A file that a cleanup left.')
class CleanupFailureType {
  @Field(() => FileSourceEnum, 'The source given.') source!: string;
  @Field(() => ID, 'The id given.') id!: string;
  @Field(() => String, 'The error that deleting it alone would have met.') code!: string;
}

@ObjectType('What came of a cleanup.')
export class CleanupResultType {
  @Field(() => [CleanedItemType], 'What was deleted.') deleted!: CleanedItemType[];
  @Field(() => [CleanupFailureType], 'What was not.') failed!: CleanupFailureType[];
  @Field(() => Long, 'The room gained.') freedBytes!: number;
}

const ScannerState = enumOf('ScannerState', 'Whether files can be scanned now.', [
  'READY',
  'UNREACHABLE',
  'NOT_CONFIGURED',
]);

@ObjectType("One source's part of the scan queue.")
class SourceScansType {
  @Field(() => FileSourceEnum, 'The source.') source!: string;
  @Field(() => Int, 'Files that wait for a scan.') pending!: number;
  @Field(() => Int, 'Those of them that have been tried before.') retrying!: number;
  @Field(() => Int, 'Files that could not be scanned.') failed!: number;
}

@ObjectType("The virus scans that a guild's files wait for, over all sources.")
export class ScanQueueType {
  @Field(() => ScannerState, 'How the scanner answered just now.') scanner!: string;
  @Field(() => Int, 'Files that wait for a scan.') pending!: number;
  @Field(() => Int, 'Those of them that have been tried before.') retrying!: number;
  @Field(() => Int, 'Files that could not be scanned.') failed!: number;
  @Optional(() => DateTime, 'When the longest-waiting file was uploaded.') oldestPendingAt?: string;
  @Field(() => [SourceScansType], 'The counts for each source.') bySource!: SourceScansType[];
}

export const ExportFormat = enumOf('ExportFormat', 'The format of an export.', ['JSON', 'CSV']);

@ObjectType('The files that are blocked for malware.')
export class MalwareReportType {
  @Field(() => [FileType], 'Those that the caller may see, the latest find first.') incidents!: FileType[];
  @Field(() => Int, 'How many others there are.') restrictedCount!: number;
}
