import type { Operation } from '../../client/request';
import { read } from './client';

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** For `useRead`: reads a query that takes `$after` to its end, and gives the first answer with all the nodes in it. */
export const everyPage =
  <Data, Node>(listIn: (data: Data) => Page<Node> | undefined) =>
  async <Variables>(query: Operation<Data, Variables>, variables: Variables): Promise<Data> => {
    const data = await read(query, variables);
    const first = listIn(data);
    for (let page = first; page?.pageInfo.hasNextPage;) {
      page = listIn(await read(query, { ...variables, after: page.pageInfo.endCursor }));
      first?.nodes.push(...(page?.nodes ?? []));
    }
    return data;
  };
