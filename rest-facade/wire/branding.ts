import { graphql } from '../graphql';

export const BrandingFields = graphql(`
  fragment BrandingFields on PageBranding {
    domain
    name
    primaryColor
    logoUrl
    backgroundUrl
  }
`);
