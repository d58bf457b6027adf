import { z } from 'zod';
import { graphql, type ResultOf } from '../../../rest-facade/graphql';
import { extentBackwardsOf, stillThere, unlessEmpty } from '../answers';
import { A_TASK, findRecord } from '../find-record';
import { defineTool, paging, reference, taskReference, workspace } from '../tool';
import { openWorkspace } from '../workspace';

const FieldChange = graphql(`
  fragment McpFieldChange on FieldChange {
    field
    from
    to
    fromLabel
    toLabel
  }
`);

/** With names for ids. The log keeps no copy of long text, so such a field is only named. */
const changesOf = (fields: ResultOf<typeof FieldChange>[]) =>
  unlessEmpty(
    fields.map(({ field, from, to, fromLabel, toLabel }) => ({
      field: field.replace(/Id(s?)$/, '$1'),
      from: fromLabel ?? from,
      to: toLabel ?? to,
    })),
  );

const Activity = graphql(
  `
    query McpActivity($guildId: ID!, $filter: ChangeFilter, $last: Int, $before: String) {
      guild(id: $guildId) {
        changes(filter: $filter, last: $last, before: $before) {
          totalCount
          pageInfo {
            hasPreviousPage
            startCursor
          }
          nodes {
            type
            at
            title
            actorName
            appName
            task {
              number
            }
            fields {
              ...McpFieldChange
            }
          }
        }
      }
    }
  `,
  [FieldChange],
);

export const listActivity = defineTool({
  name: 'list_activity',
  title: 'List what has happened',
  description:
    'Tells who did what to tasks, comments, documents and milestones in the last 90 days, newest first. It suits a stand-up, or catching up.',
  effect: 'reads',
  input: {
    since: z.string().optional().describe('A date or a time.'),
    project: reference.optional(),
    by: reference.optional().describe('A member, or "me".'),
    workspace,
    ...paging,
  },
  async run({ since, project, by, limit: last, cursor: before, ...input }, session) {
    const workspace = await openWorkspace(session, input.workspace);
    const filter = {
      since,
      types: ['task.*', 'comment.*', 'document.*', 'milestone.*'],
      projectId: project && (await workspace.project(project)).id,
      actorId: by && (await workspace.member('by', by)).id,
    };
    const { changes } = stillThere(
      (await session.execute(Activity, { guildId: workspace.id, filter, last, before })).guild,
    );
    const activity = changes.nodes.toReversed().map(({ type, title, task, ...change }) => ({
      at: workspace.local(change.at),
      by: change.actorName,
      app: change.appName,
      type,
      task: task && `#${task.number}`,
      title,
      changes: changesOf(change.fields),
    }));
    return { activity, ...extentBackwardsOf(changes) };
  },
});

const History = graphql(
  `
    query McpHistory($guildId: ID!, $id: ID!, $last: Int, $before: String) {
      guild(id: $guildId) {
        task(id: $id) {
          history(last: $last, before: $before) {
            totalCount
            pageInfo {
              hasPreviousPage
              startCursor
            }
            nodes {
              type
              at
              actorName
              appName
              fields {
                ...McpFieldChange
              }
            }
          }
        }
      }
    }
  `,
  [FieldChange],
);

export const getTaskHistory = defineTool({
  name: 'get_task_history',
  title: "Read a task's history",
  description: 'Tells who changed what in one task and when, newest first.',
  effect: 'reads',
  input: { task: taskReference.describe('"#42", or its whole title.'), workspace, ...paging },
  async run({ limit: last, cursor: before, ...input }, session) {
    const { id, workspace } = await findRecord(session, input.workspace, input.task, A_TASK);
    const { guild } = await session.execute(History, { guildId: workspace.id, id, last, before });
    const { history } = stillThere(guild?.task, 'task');
    const entries = history.nodes.toReversed().map(({ at, actorName, appName, type, fields }) => ({
      at: workspace.local(at),
      by: actorName,
      app: appName,
      type,
      changes: changesOf(fields),
    }));
    return { history: entries, ...extentBackwardsOf(history) };
  },
});
