import { PageArgs } from '../schema/common';
import { Arg, Args, Ctx, ID, Input, Mutation, OptionalArg, Query, Resolver } from '../schema/decorators';
import { ApiKeyConnection, ApiKeyCreateInput, NewApiKeyType, UsageType } from '../schema/user';
import type { Context } from '../src/domain/kernel/context';
import { createApiKey, deleteApiKey, listApiKeys, usageOf } from '../src/domain/people/accounts/api-keys';

@Resolver()
export class ApiKeyResolver {
  @Query('read', () => ApiKeyConnection, "The caller's API keys, by creation, expired ones included.")
  apiKeys(@Ctx() ctx: Context, @Args(() => PageArgs) page: PageArgs) {
    return listApiKeys(ctx, page);
  }

  @Query('read', () => UsageType, 'How much of its rate limits the presented credential has used.')
  usage(
    @Ctx() ctx: Context,
    @OptionalArg('key', () => String, 'If given, it must be the key presented.') key?: string,
  ) {
    return usageOf(ctx, key);
  }

  @Mutation('write', () => NewApiKeyType, 'Makes an API key.')
  apiKeyCreate(@Ctx() ctx: Context, @Input(() => ApiKeyCreateInput) input: ApiKeyCreateInput) {
    return createApiKey(ctx, input);
  }

  @Mutation('delete', () => ID, "Revokes one of the caller's keys at once, and returns its id.")
  apiKeyDelete(@Ctx() ctx: Context, @Arg('id', () => ID, 'The key.') id: string) {
    return deleteApiKey(ctx, id);
  }
}
