import type { Guild } from '../entities/guild';
import { Args, Ctx, FieldResolver, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { InsightsArgs, InsightsType } from '../schema/insights';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { insightsOf } from '../src/domain/work/insights/insights';
import { spending } from './loader';

/** Up to two years of days, and every duration in them, count as this many records. */
const COST = 2000;

@Resolver(() => GuildType)
export class InsightsResolver {
  @FieldResolver(() => InsightsType, 'Figures for each day, over the projects that the caller may see.', {
    nullable: true,
  })
  insights(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => InsightsArgs) args: InsightsArgs) {
    return spending(ctx, COST, () => reading(ctx, guild.id, (reader) => insightsOf(reader, args)));
  }
}
