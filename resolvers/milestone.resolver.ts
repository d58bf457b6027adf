import type { Guild } from '../entities/guild';
import type { Milestone } from '../entities/milestone';
import type { Project } from '../entities/project';
import { PageArgs, ProjectArgs, ProjectRecordArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Input,
  Int,
  Mutation,
  Resolver,
  Root,
} from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  MilestoneConnection,
  MilestoneCreateInput,
  MilestoneType,
  MilestoneUpdateInput,
} from '../schema/milestone';
import { ProjectType } from '../schema/project';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import {
  createMilestone,
  deleteMilestone,
  listAllMilestones,
  listMilestones,
  lookUpMilestone,
  milestonesByIds,
  progressOfMilestones,
  updateMilestone,
} from '../src/domain/work/milestones/milestones';
import { byId } from './loader';

const progress = byId(progressOfMilestones);

@Resolver(() => GuildType)
export class GuildMilestonesResolver {
  @FieldResolver(
    () => MilestoneConnection,
    'The milestones of every project that the caller may see, by creation.',
  )
  milestones(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, guild.id, (reader) => listAllMilestones(reader, page));
  }

  @FieldResolver(() => MilestoneType, 'One milestone.', { nullable: true })
  milestone(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The milestone.') id: string) {
    return reading(ctx, guild.id, async (reader) => (await milestonesByIds(reader, [id]))[0]);
  }
}

@Resolver(() => ProjectType)
export class ProjectMilestonesResolver {
  @FieldResolver(() => MilestoneConnection, 'Its milestones, by creation.', { needs: 'read' })
  milestones(@Ctx() ctx: Context, @Root() project: Project, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, project.guildId, (reader) => listMilestones(reader, project.id, page));
  }

  @FieldResolver(() => MilestoneType, 'One of its milestones.', { nullable: true, needs: 'read' })
  milestone(
    @Ctx() ctx: Context,
    @Root() project: Project,
    @Arg('id', () => ID, 'The milestone.') id: string,
  ) {
    return reading(ctx, project.guildId, (reader) => lookUpMilestone(reader, project.id, id));
  }
}

@Resolver(() => MilestoneType)
export class MilestoneResolver {
  @FieldResolver(() => ProjectType, 'Its project.')
  project(@Ctx() ctx: Context, @Root() milestone: Milestone) {
    return reading(ctx, milestone.guildId, (reader) => reader.project(milestone.projectId));
  }

  @FieldResolver(() => Int, 'How many tasks it has outside the bin.')
  async taskCount(@Ctx() ctx: Context, @Root() milestone: Milestone) {
    return (await progress.one(ctx, milestone.guildId, milestone.id))?.taskCount ?? 0;
  }

  @FieldResolver(() => Int, 'How many of them are done.')
  async doneCount(@Ctx() ctx: Context, @Root() milestone: Milestone) {
    return (await progress.one(ctx, milestone.guildId, milestone.id))?.doneCount ?? 0;
  }

  @Mutation('write', () => MilestoneType, 'Makes a milestone. Needs `MANAGE_MILESTONES`.')
  milestoneCreate(
    @Ctx() ctx: Context,
    @Args(() => ProjectArgs) ref: ProjectArgs,
    @Input(() => MilestoneCreateInput) input: MilestoneCreateInput,
  ) {
    return createMilestone(ctx, ref, input);
  }

  @Mutation('write', () => MilestoneType, 'Changes a milestone. Needs `MANAGE_MILESTONES`.')
  milestoneUpdate(
    @Ctx() ctx: Context,
    @Args(() => ProjectRecordArgs) ref: ProjectRecordArgs,
    @Input(() => MilestoneUpdateInput) input: MilestoneUpdateInput,
  ) {
    return updateMilestone(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Deletes a milestone, which its tasks outlive, and returns its id.')
  milestoneDelete(@Ctx() ctx: Context, @Args(() => ProjectRecordArgs) ref: ProjectRecordArgs) {
    return deleteMilestone(ctx, ref);
  }
}
