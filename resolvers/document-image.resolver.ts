import type { Document } from '../entities/document';
import { GuildArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from '../schema/decorators';
import { DocumentType } from '../schema/document';
import { DownloadType, FileArg, FileType } from '../schema/file';
import { attachmentsOf } from '../src/domain/files/stored-files/attachments';
import { deleteFile, type Upload } from '../src/domain/files/stored-files/files';
import type { Context } from '../src/domain/kernel/context';
import { downloadImage, uploadImage } from '../src/domain/knowledge/documents/images';
import { loader } from './loader';

const images = loader(attachmentsOf('DOCUMENT_IMAGE'), (file) => file.documentId ?? []);

/** A document keeps no count of its images. This lets a page of documents have one statement. */
const ROWS_A_DOCUMENT = 100;

const DocumentArg = () => Arg('documentId', () => ID, 'The document.');

@Resolver(() => DocumentType)
export class DocumentImageResolver {
  @FieldResolver(() => [FileType], 'Its images, oldest first: 500 at most.')
  images(@Ctx() ctx: Context, @Root() document: Document) {
    return images.many(ctx, document.guildId, [document.id], ROWS_A_DOCUMENT);
  }

  @Query(
    'public',
    () => DownloadType,
    "Like `download`, for a document's image, which anyone may fetch while that is public.",
  )
  documentImageDownload(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @DocumentArg() documentId: string,
  ) {
    return downloadImage(ctx, { ...ref, documentId });
  }

  @Mutation(
    'write',
    () => FileType,
    "Adds an image, for the document's text to show by its `url`. Needs `MANAGE_DOCUMENTS`.",
  )
  documentImageUpload(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) { guildId }: GuildArgs,
    @DocumentArg() documentId: string,
    @FileArg() file: Upload,
  ) {
    return uploadImage(ctx, { guildId, documentId }, file);
  }

  @Mutation('delete', () => ID, "Deletes a document's image, and returns its id. Needs `MANAGE_DOCUMENTS`.")
  documentImageDelete(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @DocumentArg() parentId: string,
  ) {
    return deleteFile(ctx, { ...ref, source: 'DOCUMENT_IMAGE', parentId });
  }
}
