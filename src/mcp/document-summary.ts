import { graphql, type ResultOf } from '../../rest-facade/graphql';
import type { Workspace } from './workspace';

export const DocumentSummary = graphql(`
  fragment McpDocument on Document {
    id
    title
    version
    updatedAt
    isPublic
    project {
      name
    }
    topic {
      name
    }
  }
`);

export const summariseDocument = (
  workspace: Workspace,
  { id, title, version, ...document }: ResultOf<typeof DocumentSummary>,
) => ({
  id,
  title,
  version,
  project: document.project?.name,
  topic: document.topic?.name,
  is_public: document.isPublic || null,
  updated_at: workspace.local(document.updatedAt),
  url: workspace.documentUrl(id),
});
