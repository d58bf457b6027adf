import type { GraphQLResolveInfo } from 'graphql';
import type { Change } from '../entities/change';
import { changedId } from '../entities/change-catalogue';
import type { Document } from '../entities/document';
import type { Guild } from '../entities/guild';
import type { Project } from '../entities/project';
import { ChangeType } from '../schema/change';
import { BinPageArgs, GuildArgs, RecordArgs, VersionArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Info,
  Input,
  Mutation,
  Query,
  Resolver,
  Root,
} from '../schema/decorators';
import {
  DocumentConnection,
  DocumentCreateInput,
  DocumentListArgs,
  DocumentType,
  DocumentUpdateInput,
  PublicDocumentType,
  TopicType,
} from '../schema/document';
import { GuildType } from '../schema/guild';
import { LabelType } from '../schema/label';
import { MemberType } from '../schema/member';
import { ProjectType } from '../schema/project';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { createDocument, deleteDocument, updateDocument } from '../src/domain/knowledge/documents/documents';
import { lookUpPublicDocument, publicUrlOf } from '../src/domain/knowledge/documents/public-documents';
import {
  listDocuments,
  lookUpDocument,
  projectInSight,
} from '../src/domain/knowledge/documents/read-documents';
import { documents, topics } from './document-loaders';
import { labels, members } from './loaders';
import { extentWanted } from './look-ahead';

@Resolver(() => GuildType)
export class GuildDocumentsResolver {
  @FieldResolver(() => DocumentConnection, 'The documents that the caller may see, by creation.', {
    needs: 'read',
  })
  documents(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => DocumentListArgs) args: DocumentListArgs) {
    return reading(ctx, guild.id, (reader) => listDocuments(reader, args));
  }

  @FieldResolver(() => DocumentType, 'One document. Needs `VIEW_DOCUMENTS`.', {
    nullable: true,
    needs: 'read',
  })
  document(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('id', () => ID, 'The document.') id: string,
    @Info() info: GraphQLResolveInfo,
  ) {
    return reading(ctx, guild.id, (reader) => lookUpDocument(reader, id, extentWanted(info)));
  }
}

@Resolver(() => ProjectType)
export class ProjectDocumentsResolver {
  @FieldResolver(() => DocumentConnection, 'Its documents, by creation.', { needs: 'read' })
  documents(@Ctx() ctx: Context, @Root() project: Project, @Args(() => BinPageArgs) args: BinPageArgs) {
    return reading(ctx, project.guildId, (reader) =>
      listDocuments(reader, { ...args, projectId: project.id }),
    );
  }
}

@Resolver(() => ChangeType)
export class ChangeDocumentResolver {
  @FieldResolver(
    () => DocumentType,
    'The document concerned, as it is now; null once it is gone or out of sight.',
    { nullable: true },
  )
  document(@Ctx() ctx: Context, @Root() change: Change) {
    return documents.one(ctx, change.guildId, changedId(change, 'document'));
  }

  @FieldResolver(
    () => TopicType,
    'The topic concerned, as it is now; null once it is gone or out of sight.',
    { nullable: true },
  )
  topic(@Ctx() ctx: Context, @Root() change: Change) {
    return topics.one(ctx, change.guildId, changedId(change, 'topic'));
  }
}

@Resolver(() => DocumentType)
export class DocumentResolver {
  @Query(
    'public',
    () => PublicDocumentType,
    'A published document; null unless it is public and outside the bin.',
    { nullable: true },
  )
  publicDocument(@Ctx() ctx: Context, @Arg('id', () => ID, 'The document.') id: string) {
    return lookUpPublicDocument(ctx, id);
  }

  @FieldResolver(() => ProjectType, 'Its project; null without `VIEW_TASKS` there.', { nullable: true })
  project(@Ctx() ctx: Context, @Root() document: Document) {
    return reading(ctx, document.guildId, (reader) => projectInSight(reader, document.projectId));
  }

  @FieldResolver(() => TopicType, 'Its topic.', { nullable: true })
  topic(@Ctx() ctx: Context, @Root() document: Document) {
    return topics.one(ctx, document.guildId, document.topicId);
  }

  @FieldResolver(() => [LabelType], 'Its labels.')
  labels(@Ctx() ctx: Context, @Root() document: Document) {
    return labels.many(ctx, document.guildId, document.labelIds);
  }

  @FieldResolver(() => MemberType, 'Who made it; null once they have left.', { nullable: true })
  creator(@Ctx() ctx: Context, @Root() document: Document) {
    return members.one(ctx, document.guildId, document.creatorId);
  }

  @FieldResolver(() => String, 'The address of its page, while it is public.', {
    nullable: true,
    needs: 'public',
  })
  publicUrl(@Ctx() ctx: Context, @Root() document: Document) {
    return publicUrlOf(ctx, document);
  }

  @Mutation('write', () => DocumentType, 'Makes a document. Needs `MANAGE_DOCUMENTS`.')
  documentCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => DocumentCreateInput) input: DocumentCreateInput,
  ) {
    return createDocument(ctx, ref, input);
  }

  @Mutation(
    'write',
    () => DocumentType,
    'Changes a document. Needs `MANAGE_DOCUMENTS`, for a move in both projects.',
  )
  documentUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => DocumentUpdateInput) input: DocumentUpdateInput,
  ) {
    return updateDocument(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Deletes a document and returns its id. Needs `MANAGE_DOCUMENTS`.')
  documentDelete(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Args(() => VersionArgs) { expectedVersion }: VersionArgs,
  ) {
    return deleteDocument(ctx, ref, expectedVersion);
  }
}
