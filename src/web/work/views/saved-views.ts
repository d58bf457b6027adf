import { graphql, type ResultOf } from '../../../client/graphql';
import type { Listing } from '../../board/listing';
import { useChangeCount, useWorkspace } from '../../live/workspace';
import { usePages } from '../use-pages';

const VIEWS = graphql(`
  query SavedViews($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      list: savedViews(first: 100, after: $after) {
        nodes {
          id
          name
          projectId
          shared
          filter
          layout
          groupBy
          orderBy
          direction
          creatorId
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

export const UPDATE_VIEW = graphql(`
  mutation UpdateView($guildId: ID!, $id: ID!, $input: SavedViewUpdateInput!) {
    savedViewUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

export type View = NonNullable<ResultOf<typeof VIEWS>['guild']>['list']['nodes'][number];

/** All the views that the member sees, live. */
export function useViews() {
  const revision = useChangeCount(({ type }) => /^(saved_view\.|project\.(updated|deleted))/.test(type));
  return usePages(VIEWS, { guildId: useWorkspace().guild.id }, revision, Infinity);
}

/** What a view keeps of a listing, beside its filter. */
export const displayOf = ({ layout, group, order, direction }: Listing) => ({
  layout,
  groupBy: group,
  orderBy: order,
  direction,
});
