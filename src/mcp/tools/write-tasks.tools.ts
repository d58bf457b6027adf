import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { invalid, refusalAt } from '../../platform/errors';
import { stillThere } from '../answers';
import { A_TASK, findRecord } from '../find-record';
import type { Session } from '../session';
import { assigneeIds, TASK_NAMES, taskFields, toTaskInput } from '../task-fields';
import { summarise, summariseAll, TaskSummary } from '../task-summary';
import { defineTool, references, taskReference, workspace } from '../tool';
import { openWorkspace, type Workspace } from '../workspace';

const Create = graphql(
  `
    mutation McpCreateTask($guildId: ID!, $projectId: ID!, $input: TaskCreateInput!) {
      taskCreate(guildId: $guildId, projectId: $projectId, input: $input) {
        ...McpTask
      }
    }
  `,
  [TaskSummary],
);

const CreateMany = graphql(
  `
    mutation McpCreateTasks($guildId: ID!, $input: TaskBatchInput!) {
      tasksBatch(guildId: $guildId, input: $input) {
        created {
          ...McpTask
        }
      }
    }
  `,
  [TaskSummary],
);

const Update = graphql(
  `
    mutation McpUpdateTask($guildId: ID!, $id: ID!, $input: TaskUpdateInput!) {
      taskUpdate(guildId: $guildId, id: $id, input: $input) {
        ...McpTask
      }
    }
  `,
  [TaskSummary],
);

const Description = graphql(`
  query McpTaskDescription($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      task(id: $id) {
        description
        version
      }
    }
  }
`);

const NewTask = z.strictObject({ text: z.string().describe('Its title.'), ...taskFields });

const onlyForChanges = {
  add_assignees: references.optional(),
  remove_assignees: references.optional(),
  add_labels: references.optional(),
  remove_labels: references.optional(),
  version: z
    .int()
    .optional()
    .describe('From `fetch`. Refuses the change if someone has changed the task since.'),
};

const saveInput = {
  task: taskReference
    .optional()
    .describe('The task to change: "#42", or its whole title. Leave it out to make one.'),
  text: z.string().optional().describe('Its title.'),
  ...taskFields,
  ...onlyForChanges,
  workspace,
};

type SaveInput = z.output<z.ZodObject<typeof saveInput>>;

async function toNewTask(workspace: Workspace, fields: z.output<typeof NewTask>) {
  const { id: projectId } = await workspace.projectForNew(fields.project, 'MANAGE_TASKS');
  return { projectId, input: { text: fields.text, ...(await toTaskInput(workspace, projectId, fields)) } };
}

async function create({ text, ...fields }: SaveInput, session: Session) {
  if (text === undefined) throw invalid('text', 'is needed for a new task. To change one, name it in `task`');
  const stray = Object.keys(onlyForChanges).find((field) => field in fields);
  if (stray)
    throw invalid(
      stray,
      'is for changing a task, which `task` names. A new one takes `assignees` and `labels`',
    );
  const workspace = await openWorkspace(session, fields.workspace);
  const { taskCreate } = await session.execute(Create, {
    guildId: workspace.id,
    ...(await toNewTask(workspace, { text, ...fields })),
  });
  return { created: summarise(workspace, taskCreate) };
}

/** The version to write against. A description that is there is replaced only by someone who has read it. */
async function versionFor(
  { id: guildId, session }: Workspace,
  id: string,
  { version, description }: SaveInput,
) {
  if (version !== undefined || description === undefined) return version;
  const current = stillThere((await session.execute(Description, { guildId, id })).guild?.task, 'task');
  if (!current.description || current.description === description) return current.version;
  throw invalid(
    'version',
    "is needed to replace a description, so that nobody's text is lost. `fetch` gives both",
  );
}

async function update(task: string | number, fields: SaveInput, session: Session) {
  const { id, workspace, projectId } = await findRecord(session, fields.workspace, task, A_TASK);
  const movesTo = fields.project && (await workspace.project(fields.project)).id;
  const added = await assigneeIds(workspace, 'add_assignees', fields.add_assignees);
  const removed = await assigneeIds(workspace, 'remove_assignees', fields.remove_assignees);
  const input = {
    ...(await toTaskInput(workspace, movesTo ?? projectId, fields)),
    text: fields.text,
    projectId: movesTo,
    addAssignedUserIds: added.users,
    addAssignedRoleIds: added.roles,
    removeAssignedUserIds: removed.users,
    removeAssignedRoleIds: removed.roles,
    addLabelIds: await workspace.labelIds('add_labels', fields.add_labels),
    removeLabelIds: await workspace.labelIds('remove_labels', fields.remove_labels),
    expectedVersion: await versionFor(workspace, id, fields),
  };
  const { taskUpdate } = await session.execute(Update, { guildId: workspace.id, id, input });
  return { updated: summarise(workspace, taskUpdate) };
}

export const saveTask = defineTool({
  name: 'save_task',
  title: 'Make or change a task',
  description:
    'Makes a task, for which `text` alone is enough, or changes the one that `task` names: finishes, assigns, moves or rewrites it. What is left out is kept, null clears a field, and a list replaces the old one. To replace a description, `fetch` the task and send its `version`. Do the same for a checklist.',
  effect: 'overwrites',
  input: saveInput,
  names: TASK_NAMES,
  run: (input, session) =>
    input.task === undefined ? create(input, session) : update(input.task, input, session),
});

export const createTasks = defineTool({
  name: 'create_tasks',
  title: 'Make several tasks',
  description: "Makes up to 50 tasks, all or none, for example from a meeting's notes.",
  effect: 'adds',
  input: { tasks: z.array(NewTask).min(1).max(50), workspace },
  names: { ...TASK_NAMES, create: 'tasks' },
  async run({ tasks, ...given }, session) {
    const workspace = await openWorkspace(session, given.workspace);
    const create = [];
    for (const [index, task] of tasks.entries()) {
      const { projectId, input } = await toNewTask(workspace, task).catch((error: unknown) => {
        throw refusalAt(`tasks.${index}`, error);
      });
      create.push({ projectId, ...input });
    }
    const { tasksBatch } = await session.execute(CreateMany, { guildId: workspace.id, input: { create } });
    return { created: summariseAll(workspace, tasksBatch.created) };
  },
});

export const binTask = defineTool({
  name: 'bin_task',
  title: 'Move a task to the bin, or restore it',
  description:
    'Moves a task to the bin, where it is deleted after a while unless it is restored. To finish a task, use `save_task`.',
  effect: 'removes',
  input: { task: taskReference.describe('Such as "#42".'), restore: z.boolean().default(false), workspace },
  async run({ task, restore, ...given }, session) {
    const { id, workspace } = await findRecord(session, given.workspace, task, A_TASK);
    const { taskUpdate } = await session.execute(Update, {
      guildId: workspace.id,
      id,
      input: { inBin: !restore },
    });
    return { [restore ? 'restored' : 'binned']: summarise(workspace, taskUpdate) };
  },
});
