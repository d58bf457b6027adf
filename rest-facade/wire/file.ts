import { graphql } from '../graphql';

export const Attachment = graphql(`
  fragment Attachment on File {
    id
    name
    size
    contentType
    url
    uploaderId
    createdAt
    scanStatus
  }
`);
