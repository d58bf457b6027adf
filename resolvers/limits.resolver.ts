import type { Guild } from '../entities/guild';
import { Ctx, FieldResolver, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { LimitsType } from '../schema/limits';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { limitsOf } from '../src/domain/people/guilds/quota-usage';

@Resolver(() => GuildType)
export class GuildLimitsResolver {
  @FieldResolver(() => LimitsType, 'What its plan and seats allow, and how much is used.', { needs: 'read' })
  limits(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, limitsOf);
  }
}
