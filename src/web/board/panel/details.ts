import { graphql, type ResultOf } from '../../../client/graphql';

/** What the panel needs beyond the card. */
export const DETAILS = graphql(`
  query TaskDetails($guildId: ID!, $id: ID!, $comments: Int!) {
    guild(id: $guildId) {
      task(id: $id) {
        id
        number
        text
        description
        inBin
        projectId
        createdAt
        creator {
          name
        }
        attachments {
          id
          name
          size
          scanStatus
        }
        blockedBy {
          id
          number
          text
          status
          projectId
        }
        blocks {
          id
          number
          text
          status
          projectId
        }
        comments(last: $comments) {
          nodes {
            id
            text
            createdAt
            editedAt
            byAi
            authorId
            author {
              name
            }
          }
          pageInfo {
            hasPreviousPage
          }
        }
      }
    }
  }
`);

export type Details = NonNullable<NonNullable<ResultOf<typeof DETAILS>['guild']>['task']>;

export interface DetailsProps {
  task: Details;
  reload: () => Promise<void>;
}
