import type { Guild } from '../entities/guild';
import { Arg, Args, Ctx, FieldResolver, ID, OptionalArg, Query, Resolver, Root } from '../schema/decorators';
import { ExportType, TasksExportArgs } from '../schema/export';
import { GuildType } from '../schema/guild';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { exportArchive, exportTasks, lookUpExport } from '../src/domain/transfer/exports/exports';

@Resolver(() => GuildType)
export class GuildExportsResolver {
  @FieldResolver(
    () => ExportType,
    'An archive of all that the caller may see, files included, which can be imported again.',
    { needs: 'read' },
  )
  export(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @OptionalArg('projectId', () => ID, 'Keeps to one project.') projectId?: string | null,
  ) {
    return reading(ctx, guild.id, (reader) => exportArchive(reader, projectId));
  }

  @FieldResolver(() => ExportType, 'A list of tasks as CSV, which can be imported again.', { needs: 'read' })
  tasksExport(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => TasksExportArgs) list: TasksExportArgs) {
    return reading(ctx, guild.id, (reader) => exportTasks(reader, list));
  }

  @Query('public', () => ExportType, 'The export that a link leads to, while that counts.')
  exportByToken(@Ctx() ctx: Context, @Arg('token', () => String, "The link's token.") token: string) {
    return lookUpExport(ctx, token);
  }
}
