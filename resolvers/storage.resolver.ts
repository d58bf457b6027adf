import type { Guild } from '../entities/guild';
import { GuildArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, Input, Int, Mutation, Resolver, Root } from '../schema/decorators';
import { FileType } from '../schema/file';
import { GuildType } from '../schema/guild';
import {
  CleanupInput,
  CleanupResultType,
  ExportFormat,
  MalwareReportType,
  ScanQueueType,
  SourceUsageType,
  StorageUsageType,
} from '../schema/storage';
import { cleanUpStorage } from '../src/domain/files/storage/cleanup';
import {
  exportMalwareReport,
  type MalwareReport,
  malwareReportOf,
} from '../src/domain/files/storage/malware';
import { retryFailedScans, scanQueueOf } from '../src/domain/files/storage/scan-queue';
import { storageUsageOf } from '../src/domain/files/storage/usage';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import type { Reader } from '../src/domain/kernel/reader';
import { oncePer } from './loader';

// Each of these reads all of a guild's files, so asking again under an alias must cost nothing.
const usage = oncePer((reader: Reader) => storageUsageOf(reader));
const queue = oncePer((reader: Reader) => scanQueueOf(reader));
const report = oncePer((reader: Reader) => malwareReportOf(reader));
const largest = oncePer((source: { largest: () => unknown }) => source.largest());

@Resolver(() => GuildType)
export class StorageResolver {
  @FieldResolver(() => StorageUsageType, 'What its files take up, by source as far as the caller may see.')
  storageUsage(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, usage);
  }

  @FieldResolver(() => ScanQueueType, 'The state of its virus scans. Needs `VIEW_WORKSPACE_HEALTH`.', {
    twin: true,
  })
  scanQueue(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, queue);
  }

  @FieldResolver(() => MalwareReportType, 'Its blocked files. Needs `VIEW_WORKSPACE_HEALTH`.', { twin: true })
  malwareReport(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, report);
  }

  @Mutation('delete', () => CleanupResultType, "Deletes files, each under its own source's permission.")
  storageCleanup(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => CleanupInput) input: CleanupInput,
  ) {
    return cleanUpStorage(ctx, ref.guildId, input);
  }

  @Mutation(
    'write',
    () => Int,
    'Queues failed scans again, and returns how many. Needs `VIEW_WORKSPACE_HEALTH`.',
  )
  scanQueueRetry(@Ctx() ctx: Context, @Args(() => GuildArgs) ref: GuildArgs) {
    return retryFailedScans(ctx, ref.guildId);
  }
}

@Resolver(() => SourceUsageType)
export class SourceUsageResolver {
  @FieldResolver(() => [FileType], 'Its 100 largest files, from the largest.')
  items(@Root() source: Parameters<typeof largest>[0]) {
    return largest(source);
  }
}

@Resolver(() => MalwareReportType)
export class MalwareReportResolver {
  @FieldResolver(() => String, 'The report as the text of a file.')
  export(
    @Root() found: MalwareReport,
    @Arg('format', () => ExportFormat, 'Which kind of file.') format: keyof typeof ExportFormat,
  ) {
    return exportMalwareReport(found, format);
  }
}
