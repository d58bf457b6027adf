import { Label } from '../../../../entities/label';
import { Milestone } from '../../../../entities/milestone';
import { type Column, Project } from '../../../../entities/project';
import { Task } from '../../../../entities/task';
import { Ticket } from '../../../../entities/ticket';
import { MAX_COLUMNS } from '../../../../schema/project';
import type { Unchecked } from '../../../../schema/input';
import { AppError } from '../../../platform/errors';
import { createLabel, folded } from '../../work/labels/labels';
import { createMilestone, updateMilestone } from '../../work/milestones/milestones';
import { createProject, updateProject } from '../../work/projects/write-projects';
import { createTicket, updateTicket } from '../../work/tickets/tickets';
import type { Parts } from '../plan/steps';
import type { Fields, Step } from './step';
import { editUndoably, type Writer } from './write-parts';

// Projects, and what they hold beside tasks and documents.

/** The rules check their inputs themselves, also for what is missing. */
export const unchecked = <T>(input: Fields) => input as Unchecked<T>;

export const loadProjects = ({ links }: Step, parts: { projectId?: string }[]) =>
  links.load(
    'projects',
    parts.map(({ projectId }) => projectId),
    Project,
  );

/** The project that a new record goes into. */
export function projectRefOf({ tx, links }: Step, part: { projectId?: string }) {
  const projectId = links.idOf('projects', part.projectId);
  if (!projectId) throw new AppError('NOT_FOUND', 'Its project was not imported.');
  return { guildId: tx.guildId, projectId };
}

/** A label is the whole guild's, so one that is there is used as it is. */
export const labelWriter: Writer<'labels', Label> = {
  kind: 'labels',
  entity: Label,
  async prepare({ tx }) {
    const ids = new Map((await tx.allBriefs(Label)).map(({ id, name }) => [folded(name), id]));
    return {
      match: ({ name = '' }) => ids.get(folded(name)),
      inputOf: ({ name, color, description }) => ({ name, color, description }),
      async add(input) {
        const label = await createLabel(tx, tx, unchecked(input));
        ids.set(folded(label.name), label.id);
        return label;
      },
    };
  },
};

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
  const stages = ['TODO', 'IN_PROGRESS', 'DONE'];
  for (const { name, status } of missing) {
    const after = columns.findLastIndex((column) => stages.indexOf(column.status) <= stages.indexOf(status));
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

export const milestoneWriter: Writer<'milestones', Milestone> = {
  kind: 'milestones',
  entity: Milestone,
  edit: ({ tx }, { guildId, id }, input) => updateMilestone(tx, { guildId, id }, input),
  async prepare(step, parts) {
    const { tx, of } = step;
    await loadProjects(step, parts);
    const names = parts.flatMap(({ name }) => name ?? []);
    const namesakes = of.projectId
      ? await tx.all(Milestone, { projectId: of.projectId, name: { $in: names } })
      : [];
    return {
      match: ({ name }) => namesakes.find((milestone) => milestone.name === name)?.id,
      inputOf: ({ name, dueDate }) => ({ name, dueDate }),
      add: (input, part) => createMilestone(tx, projectRefOf(step, part), unchecked(input)),
    };
  },
};

export const ticketWriter: Writer<'tickets', Ticket> = {
  kind: 'tickets',
  entity: Ticket,
  edit: ({ tx }, { guildId, id }, input) => updateTicket(tx, { guildId, id }, input),
  async prepare(step, parts) {
    await loadProjects(step, parts);
    return {
      inputOf: ({ title, description, reporterEmail, status }) => ({
        title,
        description,
        reporterEmail,
        status,
      }),
      add: async (input, part) =>
        Object.assign(
          await createTicket(step.tx, projectRefOf(step, part), unchecked(input)),
          step.pastOf(part),
        ),
    };
  },
};
