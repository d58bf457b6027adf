import type { Guild } from '../entities/guild';
import { Args, Ctx, FieldResolver, Resolver, Root } from '../schema/decorators';
import { DocumentType } from '../schema/document';
import { GuildType } from '../schema/guild';
import { SearchArgs, SearchResultConnection, SearchResultType } from '../schema/search';
import { TaskType } from '../schema/task';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { search, type SearchResult } from '../src/domain/knowledge/search/search';
import { documents } from './document-loaders';
import { tasks } from './loaders';

@Resolver(() => GuildType)
export class GuildSearchResolver {
  @FieldResolver(
    () => [SearchResultType],
    'Tasks, comments and documents outside the bin that the caller may see, best match first.',
    { needs: 'read' },
  )
  search(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => SearchArgs) args: SearchArgs) {
    return reading(ctx, guild.id, async (reader) => (await search(reader, args)).nodes);
  }

  @FieldResolver(() => SearchResultConnection, 'Like `search`, with the cursors and the count of a page.')
  searchResults(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => SearchArgs) args: SearchArgs) {
    return reading(ctx, guild.id, (reader) => search(reader, args));
  }
}

@Resolver(() => SearchResultType)
export class SearchResultResolver {
  @FieldResolver(() => TaskType, 'The task itself, or the one that the comment is on.', { nullable: true })
  task(@Ctx() ctx: Context, @Root() result: SearchResult) {
    return tasks.one(ctx, result.guildId, result.taskId);
  }

  @FieldResolver(() => DocumentType, 'The document, if it is one.', { nullable: true })
  document(@Ctx() ctx: Context, @Root() result: SearchResult) {
    return documents.one(ctx, result.guildId, result.type === 'DOCUMENT' ? result.id : null);
  }
}
