import type { GraphQLResolveInfo } from 'graphql';
import type { Guild } from '../entities/guild';
import type { SavedView } from '../entities/saved-view';
import { GuildArgs, PageArgs, RecordArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Info,
  Input,
  Mutation,
  Resolver,
  Root,
} from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  SavedViewConnection,
  SavedViewCreateInput,
  SavedViewListArgs,
  SavedViewType,
  SavedViewUpdateInput,
} from '../schema/saved-view';
import { TaskConnection } from '../schema/task';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import {
  createView,
  deleteView,
  listViews,
  updateView,
  viewsByIds,
} from '../src/domain/work/views/saved-views';
import { taskList } from './task-list';

@Resolver(() => GuildType)
export class GuildViewsResolver {
  @FieldResolver(() => SavedViewConnection, "The caller's own views and those shared with them, by creation.")
  savedViews(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Args(() => SavedViewListArgs) args: SavedViewListArgs,
  ) {
    return reading(ctx, guild.id, (reader) => listViews(reader, args));
  }

  @FieldResolver(() => SavedViewType, 'One saved view.', { nullable: true })
  savedView(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The view.') id: string) {
    return reading(ctx, guild.id, async (reader) => (await viewsByIds(reader, [id]))[0]);
  }
}

@Resolver(() => SavedViewType)
export class SavedViewResolver {
  @FieldResolver(() => Boolean, 'Whether all who see its project see it.')
  shared(@Root() view: SavedView) {
    return view.ownerId === null;
  }

  @FieldResolver(() => TaskConnection, 'The tasks that it shows the caller.', { needs: 'read' })
  tasks(
    @Ctx() ctx: Context,
    @Root() { guildId, projectId, filter, orderBy, direction }: SavedView,
    @Args(() => PageArgs) page: PageArgs,
    @Info() info: GraphQLResolveInfo,
  ) {
    return taskList(
      ctx,
      guildId,
      projectId ? { projectId } : {},
      { ...page, filter, orderBy, direction },
      info,
    );
  }

  @Mutation('write', () => SavedViewType, 'Saves a view. Sharing it needs `EDIT_TASKS` in its project.')
  savedViewCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => SavedViewCreateInput) input: SavedViewCreateInput,
  ) {
    return createView(ctx, ref, input);
  }

  @Mutation('write', () => SavedViewType, "Changes a view. Another's shared one needs `MANAGE_PROJECTS`.")
  savedViewUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => SavedViewUpdateInput) input: SavedViewUpdateInput,
  ) {
    return updateView(ctx, ref, input);
  }

  @Mutation(
    'delete',
    () => ID,
    "Deletes a view, and returns its id. Another's shared one needs `MANAGE_PROJECTS`.",
  )
  savedViewDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteView(ctx, ref);
  }
}
