import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const IMPORTS = `${GUILD}/imports`;
const IMPORT = `${IMPORTS}/{importId}`;
const permission = 'MANAGE_PROJECTS';

const Import = graphql(`
  fragment Import on Import {
    id
    state
    name
    format
    dryRun
    projectId
    total
    processed
    counts {
      projects
      columns
      labels
      milestones
      tasks
      subtasks
      parents
      blockers
      comments
      documents
      tickets
      files
      created
      updated
    }
    problems {
      where
      message
    }
    problemCount
    error
    mapping
    preview {
      projectName
      columns {
        name
        status
      }
      people {
        name
        email
        memberId
      }
      tasks {
        title
        description
        externalId
        column
        status
        priority
        deadline
        labels
        assignees
      }
      table {
        sheets
        columnNames
        rows
      }
    }
    creatorId
    createdAt
    finishedAt
    undoableUntil
  }
`);

export const importRoutes = new RouteTable('Import and export', [
  route.post(IMPORTS, 'Import a file', {
    status: 202,
    permission,
    document: mutation('importCreate', Import),
    query: ['projectId', 'projectName', 'format', 'encoding', 'mapping', 'dryRun'],
    queryInForm: true,
  }),
  route.get(IMPORTS, 'List imports', { permission, document: query('guild.imports', Import) }),
  route.get(IMPORT, 'Get an import', { permission, document: query('guild.import', Import) }),
  route.post(`${IMPORT}/undo`, 'Undo an import', {
    status: 202,
    permission,
    document: mutation('importUndo', Import),
  }),
]);
