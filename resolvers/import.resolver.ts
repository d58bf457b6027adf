import type { Guild } from '../entities/guild';
import type { Import } from '../entities/import';
import { GuildArgs, PageArgs, RecordArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Mutation,
  OptionalArg,
  Resolver,
  Root,
} from '../schema/decorators';
import { FileArg } from '../schema/file';
import { GuildType } from '../schema/guild';
import { ImportConnection, ImportCountsType, ImportInput, ImportType } from '../schema/import';
import { DateTime } from '../schema/scalars';
import type { Upload } from '../src/domain/files/stored-files/files';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { listImports, lookUpImport, undoableUntil } from '../src/domain/transfer/imports/read-imports';
import { startImport } from '../src/domain/transfer/imports/start-import';
import { undoImport } from '../src/domain/workflows/undo-import';

@Resolver(() => GuildType)
export class GuildImportsResolver {
  @FieldResolver(
    () => ImportConnection,
    'Its imports, newest first, without dry runs. Needs `MANAGE_PROJECTS`.',
    { nullable: true },
  )
  imports(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => PageArgs) page: PageArgs) {
    return reading(ctx, guild.id, (reader) => listImports(reader, page));
  }

  @FieldResolver(() => ImportType, 'One import. Ask again to follow its progress. Needs `MANAGE_PROJECTS`.', {
    nullable: true,
  })
  import(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The import.') id: string) {
    return reading(ctx, guild.id, (reader) => lookUpImport(reader, id));
  }
}

@Resolver(() => ImportType)
export class ImportResolver {
  @FieldResolver(() => ImportCountsType, 'How much the file holds.')
  counts(@Root() { counts, tasksCreated, tasksUpdated }: Import) {
    return { ...counts, created: tasksCreated, updated: tasksUpdated };
  }

  @FieldResolver(() => DateTime, 'Until when it can be undone; null if it cannot.', { nullable: true })
  undoableUntil(@Root() record: Import) {
    return undoableUntil(record);
  }

  @Mutation(
    'write',
    () => ImportType,
    'Reads a file of up to 200 MB and 100,000 tasks, and begins to import it. Needs `MANAGE_PROJECTS` guild-wide.',
  )
  importCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @FileArg() file: Upload,
    @OptionalArg('input', () => ImportInput, 'How to import it.') input?: ImportInput | null,
  ) {
    return startImport(ctx, ref, file, input);
  }

  @Mutation(
    'delete',
    () => ImportType,
    'Stops an import, and begins to take back what it wrote. What people have edited since stays.',
  )
  importUndo(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return undoImport(ctx, ref);
  }
}
