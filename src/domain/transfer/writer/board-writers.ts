import { Label } from '../../../../entities/label';
import { Milestone } from '../../../../entities/milestone';
import { Project } from '../../../../entities/project';
import { Ticket } from '../../../../entities/ticket';
import type { Unchecked } from '../../../../schema/input';
import { AppError } from '../../../platform/errors';
import { createLabel, folded } from '../../work/labels/labels';
import { createMilestone, updateMilestone } from '../../work/milestones/milestones';
import { createTicket, updateTicket } from '../../work/tickets/tickets';
import type { Fields, Step } from './step';
import type { Writer } from './write-parts';

// Labels, milestones and tickets, and what the writers of a project's records share.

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
