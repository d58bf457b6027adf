import {
  ApolloClient,
  HttpLink,
  InMemoryCache,
  type OperationVariables,
  type TypedDocumentNode,
} from '@apollo/client';
import { BASE_PATH } from '../shell/base-path';

const TIMEOUT_MS = 90_000;

/** The session is a cookie. Nothing is cached: what changes under a page reaches it through the change stream. */
export const client = new ApolloClient({
  cache: new InMemoryCache(),
  // A read that follows a change must not be answered by one that began before it.
  queryDeduplication: false,
  link: new HttpLink({
    uri: `${BASE_PATH}/graphql`,
    fetch: (uri, options) =>
      fetch(uri, {
        ...options,
        signal: AbortSignal.any([
          AbortSignal.timeout(TIMEOUT_MS),
          ...(options?.signal ? [options.signal] : []),
        ]),
      }),
  }),
});

export async function read<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  const { data } = await client.query<unknown>({ query, variables, fetchPolicy: 'no-cache' });
  return data as Data;
}

export async function write<Data, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  const { data } = await client.mutate<unknown>({ mutation, variables, fetchPolicy: 'no-cache' });
  return data as Data;
}

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Follows a connection to its end. */
export async function readAll<Node>(
  page: (after: string | null) => Promise<Page<Node> | null | undefined>,
): Promise<Node[]> {
  const nodes: Node[] = [];
  for (let after: string | null = null; ;) {
    const found: Page<Node> | null | undefined = await page(after);
    nodes.push(...(found?.nodes ?? []));
    if (!found?.pageInfo.hasNextPage) return nodes;
    after = found.pageInfo.endCursor;
  }
}
