import { graphql, query } from '../graphql';
import { flatten } from '../reshape';
import { GUILD, route, RouteTable } from '../route';
import { ListedTask } from '../wire/task';

const Change = graphql(
  `
    fragment Change on Change {
      cursor
      type
      entityId
      projectId
      actorId
      source
      at
      task {
        ...ListedTask
      }
    }
  `,
  [ListedTask],
);

const FeedFields = graphql(
  `
    fragment FeedFields on ChangeConnection {
      changes: nodes {
        ...Change
      }
      nextCursor
      pageInfo {
        has_more: hasNextPage
      }
    }
  `,
  [Change],
);

flatten(FeedFields, 'pageInfo');

export const changeRoutes = new RouteTable('Changes', [
  route.get(`${GUILD}/changes`, 'List changes', {
    document: query('guild.changes', FeedFields),
    query: ['first', 'after', 'types', 'projectId', 'actorId', 'since'],
    repeats: true,
    names: { types: 'type' },
  }),
]);
