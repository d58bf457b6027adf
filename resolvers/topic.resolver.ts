import type { Guild } from '../entities/guild';
import type { Project } from '../entities/project';
import type { Topic } from '../entities/topic';
import { BinPageArgs, GuildArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import {
  DocumentConnection,
  TopicConnection,
  TopicCreateInput,
  TopicListArgs,
  TopicType,
  TopicUpdateInput,
} from '../schema/document';
import { GuildType } from '../schema/guild';
import { ProjectType } from '../schema/project';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import {
  listDocuments,
  listTopics,
  lookUpTopic,
  projectInSight,
} from '../src/domain/knowledge/documents/read-documents';
import { createTopic, deleteTopic, updateTopic } from '../src/domain/knowledge/documents/topics';

@Resolver(() => GuildType)
export class GuildTopicsResolver {
  @FieldResolver(() => TopicConnection, 'The topics that the caller may see, by creation.', { needs: 'read' })
  topics(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => TopicListArgs) args: TopicListArgs) {
    return reading(ctx, guild.id, (reader) => listTopics(reader, args));
  }

  @FieldResolver(() => TopicType, 'One topic. Needs `VIEW_DOCUMENTS`.', { nullable: true, needs: 'read' })
  topic(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The topic.') id: string) {
    return reading(ctx, guild.id, (reader) => lookUpTopic(reader, id));
  }
}

@Resolver(() => ProjectType)
export class ProjectTopicsResolver {
  @FieldResolver(() => TopicConnection, 'Its topics, by creation.', { needs: 'read' })
  topics(@Ctx() ctx: Context, @Root() project: Project, @Args(() => BinPageArgs) args: BinPageArgs) {
    return reading(ctx, project.guildId, (reader) => listTopics(reader, { ...args, projectId: project.id }));
  }
}

@Resolver(() => TopicType)
export class TopicResolver {
  @FieldResolver(() => ProjectType, 'Its project; null without `VIEW_TASKS` there.', { nullable: true })
  project(@Ctx() ctx: Context, @Root() topic: Topic) {
    return reading(ctx, topic.guildId, (reader) => projectInSight(reader, topic.projectId));
  }

  @FieldResolver(() => DocumentConnection, 'Its documents, by creation.', { needs: 'read' })
  documents(@Ctx() ctx: Context, @Root() topic: Topic, @Args(() => BinPageArgs) args: BinPageArgs) {
    const request = { ...args, projectId: topic.projectId, topicId: topic.id };
    return reading(ctx, topic.guildId, (reader) => listDocuments(reader, request));
  }

  @Mutation('write', () => TopicType, 'Makes a topic. Needs `MANAGE_TOPICS`.')
  topicCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => TopicCreateInput) input: TopicCreateInput,
  ) {
    return createTopic(ctx, ref, input);
  }

  @Mutation('write', () => TopicType, 'Changes a topic. Needs `MANAGE_TOPICS`, for a move in both projects.')
  topicUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => TopicUpdateInput) input: TopicUpdateInput,
  ) {
    return updateTopic(ctx, ref, input);
  }

  @Mutation(
    'delete',
    () => ID,
    'Deletes a topic with its documents, and returns its id. Needs `MANAGE_TOPICS`.',
  )
  topicDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteTopic(ctx, ref);
  }
}
