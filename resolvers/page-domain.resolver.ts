import type { Guild } from '../entities/guild';
import type { PageDomain } from '../entities/page-domain';
import { GuildArgs, RecordArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Input,
  Mutation,
  Query,
  Resolver,
  Root,
} from '../schema/decorators';
import { DownloadType, FileArg } from '../schema/file';
import { GuildType } from '../schema/guild';
import {
  DomainVerificationType,
  PageAssetArgs,
  PageBrandingType,
  PageDomainCreateInput,
  PageDomainType,
  PageDomainUpdateInput,
} from '../schema/page-domain';
import { deletePageAsset, uploadPageAsset } from '../src/domain/calendar/page-domains/assets';
import { assetUrlOf, publicBranding } from '../src/domain/calendar/page-domains/branding';
import {
  createPageDomain,
  deletePageDomain,
  listPageDomains,
  lookUpPageDomain,
  updatePageDomain,
} from '../src/domain/calendar/page-domains/page-domains';
import { verificationOf, verifyPageDomain } from '../src/domain/calendar/page-domains/verification';
import { downloadPublic } from '../src/domain/files/stored-files/downloads';
import type { Upload } from '../src/domain/files/stored-files/files';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';

@Resolver(() => GuildType)
export class GuildPageDomainsResolver {
  @FieldResolver(() => [PageDomainType], 'Its page domains, by creation. Needs `MANAGE_PAGES`.', {
    twin: true,
  })
  pageDomains(@Ctx() ctx: Context, @Root() guild: Guild) {
    return reading(ctx, guild.id, listPageDomains);
  }

  @FieldResolver(() => PageDomainType, 'One page domain. Needs `MANAGE_PAGES`.', { nullable: true })
  pageDomain(@Ctx() ctx: Context, @Root() guild: Guild, @Arg('id', () => ID, 'The page domain.') id: string) {
    return reading(ctx, guild.id, (reader) => lookUpPageDomain(reader, id));
  }
}

@Resolver(() => PageDomainType)
export class PageDomainResolver {
  @FieldResolver(() => DomainVerificationType, 'The DNS record to publish.')
  verification(@Root() page: PageDomain) {
    return verificationOf(page);
  }

  @FieldResolver(() => String, "The public URL of its logo's current version.", { nullable: true })
  logoUrl(@Ctx() ctx: Context, @Root() page: PageDomain) {
    return assetUrlOf(ctx.services.urls, page, 'LOGO');
  }

  @FieldResolver(() => String, "The public URL of its background's current version.", { nullable: true })
  backgroundUrl(@Ctx() ctx: Context, @Root() page: PageDomain) {
    return assetUrlOf(ctx.services.urls, page, 'BACKGROUND');
  }

  @Query('public', () => PageBrandingType, 'How the pages under a host name look.', { nullable: true })
  pageBranding(@Ctx() ctx: Context, @Arg('domain', () => String, 'The host name.') domain: string) {
    return publicBranding(ctx, domain);
  }

  @Query('public', () => DownloadType, 'Like `download`, for a branding image, which anyone may fetch.')
  pageAssetDownload(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return downloadPublic(ctx, { ...ref, source: 'PAGE_ASSET' });
  }

  @Mutation('write', () => PageDomainType, 'Claims a host name. Needs `MANAGE_PAGES`.')
  pageDomainCreate(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) ref: GuildArgs,
    @Input(() => PageDomainCreateInput) input: PageDomainCreateInput,
  ) {
    return createPageDomain(ctx, ref.guildId, input);
  }

  @Mutation('write', () => PageDomainType, 'Changes a page domain. Needs `MANAGE_PAGES`.')
  pageDomainUpdate(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @Input(() => PageDomainUpdateInput) input: PageDomainUpdateInput,
  ) {
    return updatePageDomain(ctx, ref, input);
  }

  @Mutation('write', () => PageDomainType, 'Looks for its TXT record. Needs `MANAGE_PAGES`.')
  pageDomainVerify(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return verifyPageDomain(ctx, ref);
  }

  @Mutation(
    'delete',
    () => ID,
    'Deletes a page domain with its images, and returns its id. Needs `MANAGE_PAGES`.',
  )
  pageDomainDelete(@Ctx() ctx: Context, @Args(() => RecordArgs) ref: RecordArgs) {
    return deletePageDomain(ctx, ref);
  }

  @Mutation(
    'write',
    () => PageDomainType,
    'Stores a new version of an image: PNG, JPEG, WebP or GIF, up to 5 MB. Needs `MANAGE_PAGES`.',
  )
  pageAssetUpload(
    @Ctx() ctx: Context,
    @Args(() => PageAssetArgs) ref: PageAssetArgs,
    @FileArg() file: Upload,
  ) {
    return uploadPageAsset(ctx, ref, file);
  }

  @Mutation('delete', () => PageDomainType, 'Deletes every version of an image. Needs `MANAGE_PAGES`.')
  pageAssetDelete(@Ctx() ctx: Context, @Args(() => PageAssetArgs) ref: PageAssetArgs) {
    return deletePageAsset(ctx, ref);
  }
}
