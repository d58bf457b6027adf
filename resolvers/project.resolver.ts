import type { Guild } from '../entities/guild';
import type { Project } from '../entities/project';
import { BinPageArgs, GuildArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { MemberType } from '../schema/member';
import { Permission } from '../schema/permission';
import {
  ColumnType,
  ProjectConnection,
  ProjectCreateInput,
  ProjectType,
  ProjectUpdateInput,
} from '../schema/project';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { heldPermissions } from '../src/domain/people/permissions/read-permissions';
import {
  type BoardColumn,
  columnsOf,
  listProjects,
  lookUpProject,
  webhookUrlOf,
} from '../src/domain/work/projects/read-projects';
import { createProject, updateProject } from '../src/domain/work/projects/write-projects';
import { deleteProject } from '../src/domain/workflows/delete-project';
import { spending } from './loader';
import { members } from './loaders';

@Resolver(() => GuildType)
export class GuildProjectsResolver {
  @FieldResolver(
    () => ProjectConnection,
    'The projects that the caller may see: the default one, then by creation.',
  )
  projects(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => BinPageArgs) page: BinPageArgs) {
    return reading(ctx, guild.id, (reader) => listProjects(reader, page));
  }

  @FieldResolver(() => ProjectType, 'One project.', { nullable: true })
  project(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('id', () => ID, 'The project, or `default`.') id: string,
  ) {
    return reading(ctx, guild.id, (reader) => lookUpProject(reader, id));
  }
}

@Resolver(() => ProjectType)
export class ProjectResolver {
  @FieldResolver(() => [ColumnType], 'Its columns in board order, at least one for each status.')
  columns(@Ctx() ctx: Context, @Root() project: Project) {
    return spending(ctx, project.columns.length, () => columnsOf(project));
  }

  @FieldResolver(() => MemberType, 'The member who manages it.', { nullable: true })
  manager(@Ctx() ctx: Context, @Root() project: Project) {
    return members.one(ctx, project.guildId, project.managerId);
  }

  @FieldResolver(() => String, 'Where its changes are posted. Shown with `MANAGE_PROJECTS`.', {
    nullable: true,
  })
  loggingWebhookUrl(@Ctx() ctx: Context, @Root() project: Project) {
    return reading(ctx, project.guildId, (reader) => webhookUrlOf(reader, project));
  }

  @FieldResolver(() => [Permission], 'What the caller holds in it.')
  myPermissions(@Ctx() ctx: Context, @Root() project: Project) {
    return reading(ctx, project.guildId, (reader) => heldPermissions(reader, project.id));
  }

  @Mutation(
    'write',
    () => ProjectType,
    'Makes a project. Needs `MANAGE_PROJECTS`, or `CREATE_PERSONAL_PROJECTS` for a personal one.',
  )
  projectCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => ProjectCreateInput) input: ProjectCreateInput,
  ) {
    return createProject(ctx, ref, input);
  }

  @Mutation('write', () => ProjectType, 'Changes, bins or restores a project. Needs `MANAGE_PROJECTS`.')
  projectUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => ProjectUpdateInput) input: ProjectUpdateInput,
  ) {
    return updateProject(ctx, ref, input);
  }

  @Mutation(
    'delete',
    () => ID,
    'Deletes a project with all that it holds, and returns its id. Needs `MANAGE_PROJECTS`.',
  )
  projectDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteProject(ctx, ref);
  }
}

@Resolver(() => ColumnType)
export class ColumnResolver {
  @FieldResolver(() => ProjectType, 'The project whose board it is on.')
  project(@Ctx() ctx: Context, @Root() column: BoardColumn) {
    return reading(ctx, column.guildId, (reader) => reader.project(column.projectId));
  }
}
