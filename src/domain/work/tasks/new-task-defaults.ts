import type { Row } from '../../../../entities/columns';
import { Label } from '../../../../entities/label';
import type { Project } from '../../../../entities/project';
import type { TaskPriority } from '../../../../entities/task';
import type { TaskCreateInput } from '../../../../schema/task-inputs';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { normalized } from '../../text/plain-text';
import type { Lookups } from './lookups';

/** The first line with a match wins, so "not urgent" is low. */
const PRIORITY_KEYWORDS: [TaskPriority, string[]][] = [
  ['LOW', ['not urgent', 'low priority', 'nice to have']],
  ['URGENT', ['urgent', 'asap', 'critical', 'emergency', 'outage']],
  ['HIGH', ['important', 'high priority', 'blocker', 'soon']],
  ['LOW', ['someday', 'minor', 'whenever']],
];

const words = new Intl.Segmenter('en', { granularity: 'word' });

/** Text with a space around each word and sign, so that a phrase is found only whole, also in scripts without spaces. */
function spaced(text: string): string {
  // Segmenting slows down on long strings, so it is given a run of characters at a time.
  const runs =
    normalized(text)
      .toLowerCase()
      .match(/\S{1,500}/gu) ?? [];
  return ` ${runs.flatMap((run) => Array.from(words.segment(run), ({ segment }) => segment)).join(' ')} `;
}

function defaultAssignees(tx: GuildTransaction, project: Row<Project>): string[] {
  const assignee = { NOBODY: null, CREATOR: tx.userId, PROJECT_MANAGER: project.managerId }[
    tx.guild.defaultAssignee
  ];
  return assignee ? [assignee] : [];
}

/** What the guild's settings add to a task that came without it. */
export async function defaultsFor(
  tx: GuildTransaction,
  lookups: Lookups,
  project: Row<Project>,
  input: TaskCreateInput,
) {
  // An imported task is to stay as its source has it.
  if (tx.ctx.source === 'IMPORT') return {};
  const { autoLabelingEnabled, autoPriority } = tx.guild;
  const text = autoLabelingEnabled || autoPriority ? spaced(`${input.text} ${input.description ?? ''}`) : '';
  const mentions = (phrase: string) => text.includes(spaced(phrase));
  const defaults: Pick<TaskCreateInput, 'assignedUserIds' | 'labelIds' | 'priority'> = {};

  if (!input.assignedUserIds && !input.assignedRoleIds)
    defaults.assignedUserIds = defaultAssignees(tx, project);
  if (autoPriority && !input.priority) {
    defaults.priority = PRIORITY_KEYWORDS.find(([, keywords]) => keywords.some(mentions))?.[0];
  }
  if (autoLabelingEnabled && !input.labelIds?.length) {
    const labels = await lookups.once('labels', async () =>
      (await tx.allBriefs(Label)).map(({ id, name }) => ({ id, phrase: spaced(name) })),
    );
    const named = labels.filter(({ phrase }) => text.includes(phrase));
    defaults.labelIds = named.slice(0, tx.services.plans.free_labels_per_object).map(({ id }) => id);
  }
  return defaults;
}
