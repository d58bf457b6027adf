import { graphql, type ResultOf } from '../../../client/graphql';
import { everyPage } from '../../api/every-page';
import { useRead } from '../../api/use-read';
import { byName } from '../../ui/by-name';

const USERS = graphql(`
  query Users($after: String) {
    users(first: 100, after: $after) {
      nodes {
        id
        name
        email
        pendingEmail
        isOperator
        disabled
        createdAt
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export type User = ResultOf<typeof USERS>['users']['nodes'][number];

const readUsers = everyPage(({ users }: ResultOf<typeof USERS>) => users);

/** Every account on the server, by name. */
export function useUsers() {
  const reading = useRead(USERS, {}, undefined, readUsers);
  return { reading, users: reading.data?.users.nodes.toSorted(byName) ?? [] };
}
