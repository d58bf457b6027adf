import { Entity } from '@mikro-orm/core';
import { Flag, type Instant, Text, Timestamp, Uuid } from './columns';
import { GuildRecord } from './guild-record';
import { Secret } from './marks';
import type { Visibility } from './visibility';

export const ASSET_TYPES = ['LOGO', 'BACKGROUND'] as const;
export type AssetType = (typeof ASSET_TYPES)[number];

/** The property that holds each image's current version. */
export const CURRENT_ASSET = { LOGO: 'logoId', BACKGROUND: 'backgroundId' } as const;

/** A host name that a guild has claimed for its public pages, with the branding shown there. */
@Entity({ tableName: 'page_domains' })
export class PageDomain extends GuildRecord {
  static readonly visibility: Visibility = { to: 'holders', of: 'MANAGE_PAGES' };

  /** In lower case and punycode. */
  @Text({ unique: true }) domain!: string;
  @Text({ nullable: true }) name: string | null = null;
  @Text({ nullable: true }) primaryColor: string | null = null;
  @Uuid({ nullable: true }) logoId: string | null = null;
  @Uuid({ nullable: true }) backgroundId: string | null = null;

  @Timestamp() claimedAt!: Instant;
  @Flag() verified = false;
  @Secret() @Text() verificationToken!: string;
  /** Why the last check failed. */
  @Text({ nullable: true }) verificationProblem: string | null = null;
}
