import { Label } from '../../../../entities/label';
import { Milestone } from '../../../../entities/milestone';
import { countPaidSeats, maximumOf, type Quota } from '../../kernel/quotas';
import type { Reader } from '../../kernel/reader';
import { folded } from '../../work/labels/labels';
import type { ImportProblem } from '../model';
import type { Summary } from '../plan/summary';

/** For a dry run: what the guild's plan has no room for. `projectId` is that of the project to import into, if any. */
export async function foreseeQuotas(
  reader: Reader,
  summary: Summary,
  mostAssignees: number,
  projectId?: string,
) {
  const { board, labelNames, milestoneNames, mostLabels } = summary;
  const paidSeats = await countPaidSeats(reader);
  const problems: ImportProblem[] = [];
  function check(quota: Quota, used: number, added: number, outcome: (excess: number) => string): void {
    const maximum = maximumOf(quota, reader.services.plans, paidSeats);
    const excess = Math.min(added, used + added - maximum);
    if (excess > 0)
      problems.push({
        where: 'plan',
        message: `The guild's plan allows ${maximum} ${quota}, so ${outcome(excess)}.`,
      });
  }
  const leftOut = (excess: number) => `${excess} of the file's would be left out`;

  // A label or a milestone that is there under its name is used as it is.
  const labels = new Set((await reader.allBriefs(Label)).map(({ name }) => folded(name)));
  const newLabels = new Set(labelNames.map(folded).filter((name) => !labels.has(name)));
  check('labels', labels.size, newLabels.size, leftOut);
  check('labels on one item', 0, mostLabels, () => 'a task would lose any more');
  check('assignees on a task', 0, mostAssignees, () => 'a task would lose any more');
  // Which of an archive's other records the guild has already comes out only as it is written.
  if (!board) return problems;

  if (!projectId) check('projects', reader.directory.projects.size, 1, () => 'the import would be refused');
  const milestones = new Set(
    (projectId ? await reader.all(Milestone, { projectId }) : []).map(({ name }) => name),
  );
  const newMilestones = milestoneNames.filter((name) => !milestones.has(name));
  check('milestones', await reader.countAll(Milestone), newMilestones.length, leftOut);
  return problems;
}
