import { AppError } from '../../src/platform/errors';
import { graphql, mutation, query } from '../graphql';
import { type Call, GUILD, route, RouteTable } from '../route';
import { BrandingFields } from '../wire/branding';
import { named } from '../wire/types';

const DOMAINS = `${GUILD}/pages/domains`;
const DOMAIN = `${DOMAINS}/{domainId}`;
const ASSET = `${DOMAIN}/assets/{assetType}`;
const permission = 'MANAGE_PAGES';

const PageDomain = graphql(`
  fragment PageDomain on PageDomain {
    id
    domain
    name
    primaryColor
    logoUrl
    backgroundUrl
    verified
    verification {
      type
      name
      value
      problem
    }
  }
`);

const ASSET_TYPE = named(['LOGO', 'BACKGROUND']).in;

function assetType({ path }: Call) {
  const { data } = ASSET_TYPE.safeParse(path.assetType);
  if (!data) throw new AppError('NOT_FOUND', 'A page domain has the images logo and background.');
  return data;
}

export const pageDomainRoutes = new RouteTable('Page domains', [
  route.get(DOMAINS, 'List page domains', {
    permission,
    cached: true,
    document: query('guild.pageDomains', PageDomain),
    wrap: 'domains',
  }),
  route.post(DOMAINS, 'Create a page domain', {
    permission,
    example: { body: { domain: '{freeHost}', name: 'Example Studio', primary_color: '#336699' } },
    document: mutation('pageDomainCreate', PageDomain),
  }),
  route.get(DOMAIN, 'Get a page domain', {
    permission,
    cached: true,
    document: query('guild.pageDomain', PageDomain),
  }),
  route.put(DOMAIN, 'Update a page domain', {
    permission,
    example: { body: { primary_color: 'teal' } },
    document: mutation('pageDomainUpdate', PageDomain),
  }),
  route.delete(DOMAIN, 'Delete a page domain', {
    permission,
    document: mutation('pageDomainDelete'),
  }),
  route.post(`${DOMAIN}/verify`, 'Verify a page domain', {
    permission,
    document: mutation('pageDomainVerify', PageDomain),
  }),
  route.post(ASSET, 'Upload a logo or background', {
    permission,
    document: mutation('pageAssetUpload', PageDomain),
    variables: { assetType },
  }),
  route.delete(ASSET, 'Delete a logo or background', {
    permission,
    document: mutation('pageAssetDelete', PageDomain),
    variables: { assetType },
  }),
  route.get('/public/pages/{pageDomain}/branding', 'Get the branding of a page domain', {
    public: true,
    document: query('pageBranding', BrandingFields),
  }),
]);
