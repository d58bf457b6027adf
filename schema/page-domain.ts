import { ASSET_TYPES, type AssetType } from '../entities/page-domain';
import { RecordArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { hostName } from './host-name';
import { clearable, color, name } from './rules';
import { DateTime } from './scalars';

const AssetTypeEnum = enumOf('PageAssetType', "One of a page domain's images.", ASSET_TYPES);

@ObjectType('The DNS record that proves control of a host name.')
export class DomainVerificationType {
  @Field(() => String, "The record's type, `TXT`.") type!: string;
  @Field(() => String, 'The name to publish it under.') name!: string;
  @Field(() => String, 'Its value.') value!: string;
  @Optional(() => String, 'Why the last check failed.') problem?: string;
}

@ObjectType("A host name for a guild's public pages, with its branding.")
export class PageDomainType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'The host name, in lower case and punycode.') domain!: string;
  @Optional(() => String, "The name shown on its pages, instead of the guild's.") name?: string;
  @Optional(() => String, 'The colour of its pages, as `#rrggbb`.') primaryColor?: string;
  @Field(() => Boolean, 'Whether its DNS record was found. Only then is it used in links.')
  verified!: boolean;
  @Field(() => DateTime, 'Seven days after this, another guild can take it unless it is verified.')
  claimedAt!: string;
}

@ObjectType('How the public pages under a host name look.', { name: 'PageBranding' })
export class PageBrandingType {
  @Field(() => String, 'The host name.') domain!: string;
  @Field(() => String, 'The name to show.') name!: string;
  @Optional(() => String, 'The colour to use, as `#rrggbb`.') primaryColor?: string;
  @Optional(() => String, "The logo's public URL.") logoUrl?: string;
  @Optional(() => String, "The background's public URL.") backgroundUrl?: string;
}

@ArgsType()
export class PageAssetArgs extends RecordArgs {
  @Field(() => AssetTypeEnum, 'Which image.') assetType!: AssetType;
}

@InputType('A new page domain.')
export class PageDomainCreateInput {
  @Field(() => String, 'The host name.', hostName) domain!: string;
  @Optional(() => String, 'The name shown on its pages.', clearable(name)) name?: string | null;
  @Optional(() => String, '`#rrggbb` or a CSS colour name.', clearable(color)) primaryColor?: string | null;
}

@InputType('Changes to a page domain. What is left out is kept.')
export class PageDomainUpdateInput {
  @Optional(() => String, 'The host name. Another one has to be verified afresh.', hostName) domain?: string;
  @Optional(() => String, 'The name shown on its pages.', clearable(name)) name?: string | null;
  @Optional(() => String, '`#rrggbb` or a CSS colour name.', clearable(color)) primaryColor?: string | null;
}
