import type { Document } from '../entities/document';
import { RecordArgs, VersionArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from '../schema/decorators';
import { DocumentRevisionType, DocumentType } from '../schema/document';
import type { Context } from '../src/domain/kernel/context';
import { restoreRevision } from '../src/domain/knowledge/documents/documents';
import {
  MAX_REVISIONS,
  type Revision,
  revisionsOf,
  revisionTexts,
} from '../src/domain/knowledge/documents/revisions';
import { notFound } from '../src/platform/errors';
import { nameOf } from './actors';
import { byId, loader } from './loader';

const revisions = loader(revisionsOf, ({ documentId }) => documentId);
const texts = byId(revisionTexts);

/** So much text weighs as one short row, by which a loader sizes its statements. */
const BYTES_A_ROW = 200;

@Resolver(() => DocumentType)
export class DocumentRevisionsResolver {
  @FieldResolver(() => [DocumentRevisionType], 'Its newest 100 revisions, from the present one back.', {
    needs: 'read',
  })
  revisions(@Ctx() ctx: Context, @Root() document: Document) {
    return revisions.many(ctx, document.guildId, [document.id], MAX_REVISIONS);
  }

  @FieldResolver(() => DocumentRevisionType, 'One of its revisions.', { nullable: true, needs: 'read' })
  async revision(
    @Ctx() ctx: Context,
    @Root() document: Document,
    @Arg('id', () => ID, 'The revision.') id: string,
  ) {
    return (await this.revisions(ctx, document)).find((revision) => revision.id === id.toLowerCase());
  }

  @Mutation(
    'write',
    () => DocumentType,
    "Brings a revision's title and text back, as a new revision. Needs `MANAGE_DOCUMENTS`.",
  )
  documentRevisionRestore(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Arg('documentId', () => ID, 'The document.') documentId: string,
    @Args(() => VersionArgs) { expectedVersion }: VersionArgs,
  ) {
    return restoreRevision(ctx, { ...ref, documentId }, expectedVersion);
  }
}

@Resolver(() => DocumentRevisionType)
export class RevisionResolver {
  @FieldResolver(() => String, 'The text then, in Markdown.')
  async content(@Ctx() ctx: Context, @Root() { guildId, id, size }: Revision) {
    const [text] = await texts.many(ctx, guildId, [id], 1 + size / BYTES_A_ROW);
    return text?.content ?? Promise.reject(notFound('revision'));
  }

  @FieldResolver(() => String, 'The name of whoever saved it, also once they have left.', { nullable: true })
  authorName(@Ctx() ctx: Context, @Root() revision: Revision) {
    return nameOf(ctx, revision.guildId, revision.authorId);
  }
}
