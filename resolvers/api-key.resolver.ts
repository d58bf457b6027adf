import { Arg, Ctx, ID, Input, Mutation, OptionalArg, Query, Resolver } from '../schema/decorators';
import { ApiKeyCreateInput, ApiKeyType, NewApiKeyType, UsageType } from '../schema/user';
import { createApiKey, deleteApiKey, listApiKeys, usageOf } from '../src/domain/accounts/api-keys';
import type { Context } from '../src/domain/kernel/context';

@Resolver()
export class ApiKeyResolver {
  @Query('read', () => [ApiKeyType], "The caller's API keys.")
  apiKeys(@Ctx() ctx: Context) {
    return listApiKeys(ctx);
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
