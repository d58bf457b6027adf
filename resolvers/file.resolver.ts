import type { Folder } from '../entities/folder';
import type { Guild } from '../entities/guild';
import type { StoredFile } from '../entities/stored-file';
import { ActorType, GuildArgs, PageArgs, RecordArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Input,
  Mutation,
  Query,
  Resolver,
  Root,
} from '../schema/decorators';
import {
  DownloadType,
  FileArg,
  FileArgs,
  FileType,
  FileUpdateInput,
  FolderContentsArgs,
  FolderCreateInput,
  FolderEntryConnection,
  FolderType,
  FolderUpdateInput,
  IntoFolderArgs,
} from '../schema/file';
import { GuildType } from '../schema/guild';
import { download, downloadSigned } from '../src/domain/files/stored-files/downloads';
import {
  deleteFile,
  lookUpFile,
  updateFile,
  type Upload,
  uploadFile,
} from '../src/domain/files/stored-files/files';
import {
  createFolder,
  deleteFolder,
  foldersByIds,
  listFolder,
  lookUpFolder,
  updateFolder,
} from '../src/domain/files/stored-files/folders';
import { signedUrlOf, urlOf } from '../src/domain/files/stored-files/links';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { actors } from './actors';
import { byId } from './loader';

const folders = byId(foldersByIds);

@Resolver(() => GuildType)
export class GuildFilesResolver {
  @FieldResolver(
    () => FolderEntryConnection,
    'What a folder holds: folders, then cloud files, each by creation. Needs `VIEW_FILES`.',
    { twin: true },
  )
  folderContents(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Args(() => FolderContentsArgs) args: FolderContentsArgs,
  ) {
    return reading(ctx, guild.id, (reader) => listFolder(reader, args.folderId ?? null, args));
  }

  @FieldResolver(() => FolderType, 'One folder. Needs `VIEW_FILES`.', { nullable: true })
  folder(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The folder.') id: string) {
    return reading(ctx, guild.id, (reader) => lookUpFolder(reader, id));
  }

  @FieldResolver(() => FileType, 'One cloud file. Needs `VIEW_FILES`.', { nullable: true })
  file(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The file.') id: string) {
    return reading(ctx, guild.id, (reader) => lookUpFile(reader, id));
  }
}

@Resolver(() => FileType)
export class FileResolver {
  @FieldResolver(() => String, 'Where to fetch it with a credential. It never changes.')
  url(@Ctx() ctx: Context, @Root() file: StoredFile) {
    return urlOf(ctx.services.urls, file);
  }

  @FieldResolver(() => String, 'A link that needs no credential and is good for 15 minutes.', {
    needs: 'read',
  })
  downloadUrl(@Ctx() ctx: Context, @Root() file: StoredFile) {
    return signedUrlOf(ctx.services, file);
  }

  @FieldResolver(() => ActorType, 'Who uploaded it; null once they have left.', {
    nullable: true,
    needs: 'read',
  })
  uploader(@Ctx() ctx: Context, @Root() file: StoredFile) {
    return actors.one(ctx, file.guildId, file.uploaderId);
  }

  @FieldResolver(() => FolderType, "A cloud file's folder; null at the root.", {
    nullable: true,
    needs: 'read',
  })
  folder(@Ctx() ctx: Context, @Root() file: StoredFile) {
    return folders.one(ctx, file.guildId, file.folderId);
  }

  @Mutation('write', () => FileType, 'Uploads a cloud file. Needs `MANAGE_FILES`.')
  fileUpload(@Ctx() ctx: Context, @Args(() => IntoFolderArgs) ref: IntoFolderArgs, @FileArg() file: Upload) {
    return uploadFile(ctx, ref, file);
  }

  @Mutation('write', () => FileType, 'Renames or moves a cloud file. Needs `MANAGE_FILES`.')
  fileUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => FileUpdateInput) input: FileUpdateInput,
  ) {
    return updateFile(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Deletes a cloud file, and returns its id. Needs `MANAGE_FILES`.')
  fileDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteFile(ctx, { ...ref, source: 'CLOUD_FILE' });
  }
}

@Resolver()
export class DownloadResolver {
  @Query(
    'read',
    () => FileType,
    'Waits up to 10 seconds for a pending scan, and releases the file or says why it is held back.',
  )
  download(@Ctx() ctx: Context, @Args(() => FileArgs) ref: FileArgs) {
    return download(ctx, ref);
  }

  @Query('public', () => DownloadType, 'Like `download`, for whoever holds a signed link.')
  signedDownload(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Arg('token', () => String, "The link's token.") token: string,
  ) {
    return downloadSigned(ctx, ref, token);
  }
}

@Resolver(() => FolderType)
export class FolderResolver {
  @FieldResolver(() => FolderType, 'The folder that it is in.', { nullable: true, needs: 'read' })
  parent(@Ctx() ctx: Context, @Root() folder: Folder) {
    return folders.one(ctx, folder.guildId, folder.parentId);
  }

  @FieldResolver(() => FolderEntryConnection, 'Its folders, then its files, each by creation.', {
    needs: 'read',
  })
  contents(@Ctx() ctx: Context, @Root() folder: Folder, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, folder.guildId, (reader) => listFolder(reader, folder.id, page));
  }

  @Mutation('write', () => FolderType, 'Makes a folder. Needs `MANAGE_FILES`.')
  folderCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => FolderCreateInput) input: FolderCreateInput,
  ) {
    return createFolder(ctx, ref.guildId, input);
  }

  @Mutation('write', () => FolderType, 'Renames or moves a folder. Needs `MANAGE_FILES`.')
  folderUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => FolderUpdateInput) input: FolderUpdateInput,
  ) {
    return updateFolder(ctx, ref, input);
  }

  @Mutation(
    'delete',
    () => FolderType,
    'Deletes a folder with all that it holds, and returns it as it was. Needs `MANAGE_FILES`.',
  )
  folderDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteFolder(ctx, ref);
  }
}
