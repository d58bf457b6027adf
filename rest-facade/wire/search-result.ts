import { graphql } from '../graphql';

export const SearchResultFields = graphql(`
  fragment SearchResultFields on SearchResult {
    type
    id
    projectId
    taskId
    title
    snippet
  }
`);
