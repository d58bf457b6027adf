import { GraphQLError, GraphQLScalarType } from 'graphql';
import { InterfaceType } from 'type-graphql';
import { FILE_SOURCES, type FileSource, SCAN_STATUSES } from '../entities/stored-file';
import { connectionOf, GuildArgs, PageArgs, RecordArgs } from './common';
import { Arg, ArgsType, enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { clearable, fileName, name, uuid } from './rules';
import { DateTime, Long } from './scalars';

/** JSON holds no functions, so only a transport can have made a value that passes. */
function parseUpload(value?: unknown): unknown {
  if (typeof (value as { take?: unknown } | undefined)?.take === 'function') return value;
  throw new GraphQLError('An Upload must be a file, sent as a GraphQL multipart request.');
}

const UploadScalar = new GraphQLScalarType({
  name: 'Upload',
  description: 'A file, sent by the GraphQL multipart request specification. A request carries one.',
  parseValue: parseUpload,
  parseLiteral: () => parseUpload(),
});

export const FileArg = () => Arg('file', () => UploadScalar, 'The file.');

export const FileSourceEnum = enumOf('FileSource', 'Where a file lives.', FILE_SOURCES);

const ScanStatusEnum = enumOf(
  'ScanStatus',
  'What the virus scanner made of a file. Only `CLEAN` files, and `UNSCANNED` ones where no scanner has seen them, download.',
  SCAN_STATUSES,
);

@InterfaceType('FolderEntry', {
  description: 'What a folder can hold: a folder or a file.',
  resolveType: (row: object) => ('source' in row ? 'File' : 'Folder'),
})
abstract class FolderEntryType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its name.') name!: string;
}

@ObjectType("An upload: a cloud file, an attachment, a document's image or a branding image.", {
  implements: FolderEntryType,
})
export class FileType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => FileSourceEnum, 'Where it lives.') source!: string;
  @Optional(() => ID, "A cloud file's folder; null at the root.") folderId?: string;
  @Optional(() => ID, 'The task that it is attached to.') taskId?: string;
  @Optional(() => ID, 'The ticket that it is attached to.') ticketId?: string;
  @Optional(() => ID, 'The document that it is an image in.') documentId?: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => Long, 'The bytes received.') size!: number;
  @Field(() => String, 'Its media type, as the uploader gave it.') contentType!: string;
  @Field(() => ScanStatusEnum, 'What the virus scanner made of it.') scanStatus!: string;
  @Optional(() => String, 'Why the last scan gave no verdict.') scanProblem?: string;
  @Optional(() => String, "The scanner's name for the malware in it.") signature?: string;
  @Optional(() => DateTime, 'When its scan ended.') scannedAt?: string;
  @Field(() => ID, 'Who uploaded it, whether or not they are still here.') uploaderId!: string;
  @Field(() => DateTime, 'When it was uploaded.') createdAt!: string;
}

@ObjectType('What someone without a credential is told of a file that they may fetch.')
export class DownloadType {
  @Field(() => ID, "The file's id.") id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => Long, 'Its length in bytes.') size!: number;
  @Field(() => String, 'Its media type.') contentType!: string;
}

@ObjectType('Holds cloud files and other folders.', { implements: FolderEntryType })
export class FolderType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Optional(() => ID, 'The folder that it is in; null at the root.') parentId?: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
}

export const FolderEntryConnection = connectionOf('FolderEntry', () => FolderEntryType);

@ArgsType()
export class FolderContentsArgs extends PageArgs {
  @Optional(() => ID, 'The folder; the root if left out.') folderId?: string | null;
}

@ArgsType()
export class IntoFolderArgs extends GuildArgs {
  @Optional(() => ID, 'The folder; the root if left out.') folderId?: string | null;
}

@ArgsType()
export class FileArgs extends RecordArgs {
  @Field(() => FileSourceEnum, 'Where it lives.') source!: FileSource;
  @Optional(() => ID, 'If given, the file is found only on this task or ticket, or in this folder.')
  parentId?: string | null;
}

@InputType('Changes to a cloud file. What is left out is kept.')
export class FileUpdateInput {
  @Optional(() => String, 'Its name.', fileName) name?: string;
  @Optional(() => ID, 'Its folder; null for the root.', clearable(uuid)) folderId?: string | null;
}

@InputType('A new folder.')
export class FolderCreateInput {
  @Field(() => String, 'Its name.', name) name!: string;
  @Optional(() => ID, 'The folder to make it in; the root if left out.', clearable(uuid)) parentId?:
    string | null;
}

@InputType('Changes to a folder. What is left out is kept.')
export class FolderUpdateInput {
  @Optional(() => String, 'Its name.', name) name?: string;
  @Optional(() => ID, 'The folder to move it to; null for the root.', clearable(uuid)) parentId?:
    string | null;
}
