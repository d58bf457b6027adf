import { type Column, Project, TASK_STATUSES } from '../../../../entities/project';
import { Task } from '../../../../entities/task';
import { MAX_COLUMNS } from '../../../../schema/project';
import { folded } from '../../work/labels/labels';
import { createProject, updateProject } from '../../work/projects/write-projects';
import type { Parts } from '../plan/steps';
import type { Step } from './step';
import { editUndoably, type Writer } from './write-parts';

type WantedColumn = NonNullable<Parts['projects']['columns']>[number];

/** The project's column for each wanted one that it has: the one that was linked, or else one of its name. */
function pairColumns({ links }: Step, project: Project, wanted: WantedColumn[]): Map<WantedColumn, Column> {
  const pairs = new Map<WantedColumn, Column>();
  const unclaimed = new Set(project.columns);
  const tests: ((own: WantedColumn, column: Column) => boolean)[] = [
    (own, { id }) => id === (links.idOf('columns', own.id) ?? own.id),
    (own, { name, status }) => folded(own.name) === folded(name) && own.status === status,
    (own, { name }) => folded(own.name) === folded(name),
  ];
  for (const test of tests) {
    for (const own of wanted.filter((each) => !pairs.has(each))) {
      const column = [...unclaimed].find((each) => test(own, each));
      if (column && unclaimed.delete(column)) pairs.set(own, column);
    }
  }
  return pairs;
}

/** The project's columns with the missing ones, each after the last that is no further along. */
function withMissing(step: Step, project: Project, missing: WantedColumn[]) {
  const columns: Omit<Column, 'id'>[] = [...project.columns];
  for (const { name, status } of missing) {
    const after = columns.findLastIndex(
      (column) => TASK_STATUSES.indexOf(column.status) <= TASK_STATUSES.indexOf(status),
    );
    if (columns.length < MAX_COLUMNS) columns.splice(after + 1, 0, { name, status });
    else
      step.report(
        { where: `column ${name}` },
        `Left out, since a project has at most ${MAX_COLUMNS}. Its tasks are in the first with their status.`,
      );
  }
  return columns;
}

const bare = (columns: WantedColumn[] = []) => columns.map(({ name, status }) => ({ name, status }));

export const projectWriter: Writer<'projects', Project> = {
  kind: 'projects',
  entity: Project,
  edit: ({ tx }, { guildId, id }, input) => updateProject(tx, { guildId, id }, input),
  async prepare(step, parts) {
    const { tx, links } = step;
    await links.load(
      'columns',
      parts.flatMap(({ columns = [] }) => columns.map(({ id }) => id)),
    );
    const home = tx.directory.project('default');
    const isHomeEmpty = step.isArchive && (await tx.countAll(Task, { projectId: home?.id })) === 0;
    // The guild's own default project keeps its name and columns once it is in use.
    const takesOver = (project: Project) => step.isArchive && (!project.isDefault || isHomeEmpty);
    return {
      match: ({ isDefault }) => step.of.projectId ?? (isDefault ? home?.id : undefined),
      inputOf: ({ name, inBin }, stored) => (!stored || takesOver(stored) ? { name, inBin } : {}),
      add: ({ name }, { isPersonal, columns }) =>
        createProject(tx, tx, { name, isPersonal, columns: bare(columns) }),
      async complete(project, { columns: wanted }) {
        if (!wanted) return false;
        const paired = pairColumns(step, project, wanted);
        const missing = wanted.filter((column) => !paired.has(column));
        const columns = project.isDefault && isHomeEmpty ? bare(wanted) : withMissing(step, project, missing);
        const hasChanged = await editUndoably(step, projectWriter, project, { columns });
        for (const [own, { id }] of pairColumns(step, project, wanted))
          links.set('columns', own.id, { recordId: id });
        return hasChanged;
      },
    };
  },
};
