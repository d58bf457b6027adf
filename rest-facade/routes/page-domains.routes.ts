import { z } from 'zod';
import { AppError } from '../../src/platform/errors';
import { Upload } from '../../src/platform/files/upload';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { branding, BrandingFields } from '../wire/branding';
import { clearable, GUILD, id, named } from '../wire/fields';
import { toInput } from '../wire/names';

const DOMAINS = `${GUILD}/pages/domains`;
const DOMAIN = `${DOMAINS}/{domainId}`;
const ASSET = `${DOMAIN}/assets/{assetType}`;

const body = z.object({
  domain: z.string().describe('A host name, in any letter case or script.'),
  name: clearable(z.string()),
  primary_color: clearable(z.string()).describe('`#rrggbb` or a CSS colour name.'),
});

const domain = branding
  .extend({
    id,
    name: z.string().optional(),
    verified: z.boolean(),
    verification: z.object({
      type: z.string(),
      name: z.string(),
      value: z.string(),
      problem: z.string().optional().describe('Why the last check failed.'),
    }),
  })
  .meta({ id: 'PageDomain' });

const Fields = graphql(`
  fragment PageDomainFields on PageDomain {
    id
    domain
    name
    primary_color: primaryColor
    logo_url: logoUrl
    background_url: backgroundUrl
    verified
    verification {
      type
      name
      value
      problem
    }
  }
`);

const assetType = named(['LOGO', 'BACKGROUND']);

function assetOf(path: Record<'guildId' | 'domainId' | 'assetType', string>) {
  const { data } = assetType.in.safeParse(path.assetType);
  if (!data) throw new AppError('NOT_FOUND', 'A page domain has the images logo and background.');
  return { ...path, assetType: data };
}

export const pageDomainRoutes = new RouteTable('Page domains', [
  route({
    method: 'GET',
    path: DOMAINS,
    summary: 'List page domains',
    permission: 'MANAGE_PAGES',
    cached: true,
    response: z.object({ domains: z.array(domain) }),
    document: graphql(
      `
        query ListPageDomains($guildId: ID!) {
          guild(id: $guildId) {
            domains: pageDomains {
              ...PageDomainFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild,
  }),
  route({
    method: 'POST',
    path: DOMAINS,
    summary: 'Create a page domain',
    permission: 'MANAGE_PAGES',
    body,
    example: { body: { domain: '{freeHost}', name: 'Example Studio', primary_color: '#336699' } },
    response: domain,
    document: graphql(
      `
        mutation CreatePageDomain($guildId: ID!, $input: PageDomainCreateInput!) {
          pageDomainCreate(guildId: $guildId, input: $input) {
            ...PageDomainFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.pageDomainCreate,
  }),
  route({
    method: 'GET',
    path: DOMAIN,
    summary: 'Get a page domain',
    permission: 'MANAGE_PAGES',
    cached: true,
    response: domain,
    document: graphql(
      `
        query GetPageDomain($guildId: ID!, $domainId: ID!) {
          guild(id: $guildId) {
            pageDomain(id: $domainId) {
              ...PageDomainFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild?.pageDomain,
  }),
  route({
    method: 'PUT',
    path: DOMAIN,
    summary: 'Update a page domain',
    permission: 'MANAGE_PAGES',
    body: body.partial(),
    example: { body: { primary_color: 'teal' } },
    response: domain,
    document: graphql(
      `
        mutation UpdatePageDomain($guildId: ID!, $domainId: ID!, $input: PageDomainUpdateInput!) {
          pageDomainUpdate(guildId: $guildId, id: $domainId, input: $input) {
            ...PageDomainFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.pageDomainUpdate,
  }),
  route({
    method: 'DELETE',
    path: DOMAIN,
    summary: 'Delete a page domain',
    permission: 'MANAGE_PAGES',
    document: graphql(`
      mutation DeletePageDomain($guildId: ID!, $domainId: ID!) {
        pageDomainDelete(guildId: $guildId, id: $domainId)
      }
    `),
  }),
  route({
    method: 'POST',
    path: `${DOMAIN}/verify`,
    summary: 'Verify a page domain',
    permission: 'MANAGE_PAGES',
    response: domain,
    document: graphql(
      `
        mutation VerifyPageDomain($guildId: ID!, $domainId: ID!) {
          pageDomainVerify(guildId: $guildId, id: $domainId) {
            ...PageDomainFields
          }
        }
      `,
      [Fields],
    ),
    answer: (data) => data.pageDomainVerify,
  }),
  route({
    method: 'POST',
    path: ASSET,
    summary: 'Upload a logo or background',
    permission: 'MANAGE_PAGES',
    accepts: ['multipart'],
    response: domain,
    document: graphql(
      `
        mutation UploadPageAsset($guildId: ID!, $domainId: ID!, $assetType: PageAssetType!, $file: Upload!) {
          pageAssetUpload(guildId: $guildId, id: $domainId, assetType: $assetType, file: $file) {
            ...PageDomainFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, request }) => ({ ...assetOf(path), file: new Upload(request) }),
    answer: (data) => data.pageAssetUpload,
  }),
  route({
    method: 'DELETE',
    path: ASSET,
    summary: 'Delete a logo or background',
    permission: 'MANAGE_PAGES',
    response: domain,
    document: graphql(
      `
        mutation DeletePageAsset($guildId: ID!, $domainId: ID!, $assetType: PageAssetType!) {
          pageAssetDelete(guildId: $guildId, id: $domainId, assetType: $assetType) {
            ...PageDomainFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path }) => assetOf(path),
    answer: (data) => data.pageAssetDelete,
  }),
  route({
    method: 'GET',
    path: '/public/pages/{pageDomain}/branding',
    summary: 'Get the branding of a page domain',
    public: true,
    response: branding,
    document: graphql(
      `
        query GetBranding($pageDomain: String!) {
          pageBranding(domain: $pageDomain) {
            ...BrandingFields
          }
        }
      `,
      [BrandingFields],
    ),
    answer: (data) => data.pageBranding,
  }),
]);
