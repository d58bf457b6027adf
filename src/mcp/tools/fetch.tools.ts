import { z } from 'zod';
import { graphql } from '../../../rest-facade/graphql';
import { invalid } from '../../platform/errors';
import { extentBackwardsOf, stillThere, unlessEmpty } from '../answers';
import { Comments, commentsOf, mentionsIn } from '../comments';
import { findRecord } from '../find-record';
import { summarise, TaskSummary } from '../task-summary';
import { defineTool, taskReference, workspace } from '../tool';
import type { Workspace } from '../workspace';

/** With its comments, this much fits in what clients take from one call. */
const PART = 30_000;

const TaskInFull = graphql(
  `
    query McpTaskInFull($guildId: ID!, $id: ID!) {
      guild(id: $guildId) {
        task(id: $id) {
          ...McpTask
          description
          version
          startDate
          creatorName
          createdAt
          completedAt
          repeatDaysInterval
          repeatAtDayOfMonth
          subtasks {
            text
            done
          }
          parent {
            ...McpLink
          }
          children {
            ...McpLink
          }
          blockedBy {
            ...McpLink
          }
          blocks {
            ...McpLink
          }
          attachments {
            name
          }
          comments(last: 10) {
            ...McpComments
          }
        }
      }
    }

    fragment McpLink on Task {
      number
      text
      status
    }
  `,
  [TaskSummary, Comments],
);

const DocumentInFull = graphql(`
  query McpDocumentInFull($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      document(id: $id) {
        title
        content
        version
        creatorName
        updatedAt
        inBin
        isPublic
        project {
          name
        }
        topic {
          name
        }
        labels {
          name
        }
      }
    }
  }
`);

const link = ({ number, ...task }: { number: number; text: string; status: string }) => ({
  task: `#${number}`,
  ...task,
});

async function readTask(workspace: Workspace, id: string) {
  const { guild } = await workspace.session.execute(TaskInFull, { guildId: workspace.id, id });
  const task = stillThere(guild?.task, 'id');
  const { text: title, url, ...summary } = summarise(workspace, task);
  const older = extentBackwardsOf(task.comments).next_cursor;
  const metadata = {
    type: 'TASK',
    ...summary,
    version: task.version,
    start_date: workspace.local(task.startDate),
    repeats_every_days: task.repeatDaysInterval,
    repeats_on_day_of_month: task.repeatAtDayOfMonth,
    created_by: task.creatorName,
    created_at: workspace.local(task.createdAt),
    completed_at: workspace.local(task.completedAt),
    checklist: unlessEmpty(task.subtasks),
    parent: task.parent && link(task.parent),
    children: unlessEmpty(task.children.map(link)),
    blocked_by: unlessEmpty(task.blockedBy.map(link)),
    blocks: unlessEmpty(task.blocks.map(link)),
    attachments: unlessEmpty(task.attachments.map(({ name }) => name)),
    comments: unlessEmpty(await commentsOf(workspace, task.comments)),
    comments_note:
      older && `These are the newest. For the others, call list_comments with the cursor ${older}`,
  };
  return { title, url, text: task.description ?? '', metadata };
}

async function readDocument(workspace: Workspace, id: string) {
  const { guild } = await workspace.session.execute(DocumentInFull, { guildId: workspace.id, id });
  const document = stillThere(guild?.document, 'id');
  const metadata = {
    type: 'DOCUMENT',
    version: document.version,
    project: document.project?.name,
    topic: document.topic?.name,
    labels: unlessEmpty(document.labels.map(({ name }) => name)),
    created_by: document.creatorName,
    updated_at: workspace.local(document.updatedAt),
    is_public: document.isPublic || null,
    in_bin: document.inBin || null,
  };
  return { title: document.title, url: workspace.documentUrl(id), text: document.content, metadata };
}

/** A part never ends in the middle of a character. */
function partOf(whole: string, offset: number) {
  if (offset > whole.length)
    throw invalid('offset', `is past the end of the text, which has ${whole.length} characters`);
  const end = offset + PART + Number((whole.codePointAt(offset + PART - 1) ?? 0) > 0xffff);
  const text = whole.slice(offset, end);
  if (end >= whole.length) return { text };
  return {
    text,
    next_offset: end,
    note: `The text goes on: it has ${whole.length} characters. Fetch it again with offset ${end}.`,
  };
}

export const fetch = defineTool({
  name: 'fetch',
  title: 'Read a task or a document',
  description:
    "Reads a document's Markdown, or a task with its description, checklist, related tasks and newest comments. A title is enough, so there is no need to search first.",
  effect: 'reads',
  input: {
    id: taskReference.describe('"#42", a title, an id, or the address of its page.'),
    workspace,
    offset: z
      .int()
      .min(0)
      .default(0)
      .describe('For the rest of a long text, the `next_offset` of the answer before.'),
  },
  async run(input, session) {
    const { id, kind, workspace } = await findRecord(session, input.workspace, input.id, {
      field: 'id',
      kinds: ['task', 'document'],
      loosely: true,
    });
    const { title, url, text, metadata } = await (kind === 'task' ? readTask : readDocument)(workspace, id);
    const part = partOf(text, input.offset);
    const mentions = await mentionsIn(workspace, part.text);
    return { id, title, url, ...part, metadata: { workspace: workspace.name, ...metadata, mentions } };
  },
});
