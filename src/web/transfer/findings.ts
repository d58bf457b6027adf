import { graphql } from '../../client/graphql';

/** What a file was found to hold, as both a dry run and a report show it. */
export const FINDINGS = graphql(`
  fragment Findings on Import {
    counts {
      projects
      tasks
      comments
      subtasks
      labels
      milestones
      documents
      files
    }
    problems {
      where
      message
    }
    problemCount
  }
`);
