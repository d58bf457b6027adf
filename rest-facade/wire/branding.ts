import { z } from 'zod';
import { graphql } from '../graphql';

export const branding = z.object({
  domain: z.string(),
  name: z.string(),
  primary_color: z.string().optional(),
  logo_url: z.string().optional(),
  background_url: z.string().optional(),
});

export const BrandingFields = graphql(`
  fragment BrandingFields on PageBranding {
    domain
    name
    primary_color: primaryColor
    logo_url: logoUrl
    background_url: backgroundUrl
  }
`);
