import type { Row } from '../../../../entities/columns';
import { type AssetType, CURRENT_ASSET, type PageDomain } from '../../../../entities/page-domain';
import type { Urls } from '../../../platform/settings';
import { pageAssetUrl } from '../../files/stored-files/links';
import type { Context } from '../../kernel/context';
import { readAsSystem } from '../../kernel/read';
import type { Reader } from '../../kernel/reader';
import { claimOn } from './host-names';

export interface Branding {
  domain: string;
  name: string;
  primaryColor: string | null;
  logoUrl: string | null;
  backgroundUrl: string | null;
  /** Where links to the guild's public pages begin: at the domain once it is verified, else at the service. */
  baseUrl: string;
}

export function assetUrlOf(urls: Urls, page: Row<PageDomain>, assetType: AssetType): string | null {
  const id = page[CURRENT_ASSET[assetType]];
  return id && pageAssetUrl(urls, page.guildId, id);
}

const brandingFrom = ({ guild, services: { urls } }: Reader, page: Row<PageDomain>): Branding => ({
  domain: page.domain,
  name: page.name ?? guild.name,
  primaryColor: page.primaryColor,
  logoUrl: assetUrlOf(urls, page, 'LOGO'),
  backgroundUrl: assetUrlOf(urls, page, 'BACKGROUND'),
  baseUrl: page.verified ? `https://${page.domain}` : urls.base,
});

/** The branding for a host name as someone typed it, if that is one of this guild's domains. */
export async function brandingOf(reader: Reader, host: string | null | undefined): Promise<Branding | null> {
  const page = host ? await claimOn(reader.sql, host) : undefined;
  return page?.guildId === reader.guildId ? brandingFrom(reader, page) : null;
}

export async function publicBranding(ctx: Context, host: string): Promise<Branding | null> {
  const page = await claimOn(ctx.services.db, host);
  return page ? brandingFrom(await readAsSystem(ctx, page.guildId), page) : null;
}
