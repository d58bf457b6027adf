import { graphql, type ResultOf } from '../../../client/graphql';

const LINKED = graphql(`
  fragment Linked on Task {
    id
    number
    text
    status
    inBin
  }
`);

/** What the panel needs beyond what the workspace holds. */
export const DETAILS = graphql(
  `
    query TaskDetails($guildId: ID!, $id: ID!, $comments: Int!) {
      guild(id: $guildId) {
        task(id: $id) {
          id
          creatorName
          creatorIsImported
          commentCount
          muted
          attachments {
            id
            name
            size
            scanStatus
          }
          parent {
            ...Linked
          }
          children {
            ...Linked
            projectId
          }
          blockedBy {
            ...Linked
          }
          blocks {
            ...Linked
          }
          comments(last: $comments) {
            nodes {
              id
              text
              createdAt
              editedAt
              byAi
              isImported
              authorId
              authorName
            }
            pageInfo {
              hasPreviousPage
            }
          }
        }
      }
    }
  `,
  [LINKED],
);

export type Details = NonNullable<NonNullable<ResultOf<typeof DETAILS>['guild']>['task']>;

export interface DetailsProps {
  details: Details;
  reload: () => Promise<void>;
}
