import type { Guild } from '../entities/guild';
import { GuildArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Input, Mutation, Resolver, Root } from '../schema/decorators';
import { GuildType } from '../schema/guild';
import { LabelCreateInput, LabelType, LabelUpdateInput } from '../schema/label';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import { createLabel, listLabels, updateLabel } from '../src/domain/work/labels/labels';
import { deleteLabel } from '../src/domain/workflows/delete-label.jobs';
import { labels } from './loaders';

@Resolver(() => GuildType)
export class LabelResolver {
  @FieldResolver(() => [LabelType], 'Its labels, by creation.')
  labels(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listLabels);
  }

  @FieldResolver(() => LabelType, 'One label.', { nullable: true })
  label(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The label.') id: string) {
    return labels.one(ctx, guild.id, id.toLowerCase());
  }

  @Mutation('write', () => LabelType, 'Makes a label. Needs `MANAGE_LABELS`.')
  labelCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => LabelCreateInput) input: LabelCreateInput,
  ) {
    return createLabel(ctx, ref, input);
  }

  @Mutation('write', () => LabelType, 'Changes a label. Needs `MANAGE_LABELS`.')
  labelUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => LabelUpdateInput) input: LabelUpdateInput,
  ) {
    return updateLabel(ctx, ref, input);
  }

  @Mutation('delete', () => ID, 'Deletes a label, takes it off whatever carries it, and returns its id.')
  labelDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deleteLabel(ctx, ref);
  }
}
