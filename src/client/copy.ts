import type { Guild, Kind, Project, Records } from './records';
import { Table } from './table';

export type OptionalKind = 'topics' | 'documents' | 'events';

export interface Extent {
  /** Holds only the tasks of these projects; `default` names the default one. `holdProject` adds more. */
  projectIds?: readonly string[];
  /** Kinds of record that are not needed, and stay empty. */
  leaveOut?: readonly OptionalKind[];
}

export type Tables = { [K in Kind]: Table<Records[K]> };

/** What a client holds of a workspace: all that is in its member's sight and outside the bin. */
export class Copy {
  /** Set by the first read, before anyone is handed the copy. */
  guild!: Guild;
  readonly tables: Tables;
  /** Unless every project's tasks are held. */
  readonly projectIds?: Set<string>;
  /** Tasks that are held though their projects' are not. */
  readonly taskIds = new Set<string>();
  readonly leftOut: Set<Kind>;

  constructor({ projectIds, leaveOut }: Extent) {
    this.projectIds = projectIds && new Set(projectIds);
    this.leftOut = new Set(leaveOut);
    const projects = new Table<Project>(({ inBin }) => !inBin);
    this.tables = {
      projects,
      tasks: new Table(({ id, inBin, projectId }) => {
        const project = projects.stored.get(projectId);
        return !inBin && (this.holdsTasksOf(project) || (!!project && this.taskIds.has(id)));
      }),
      milestones: new Table(({ projectId }) => projects.stored.has(projectId)),
      topics: new Table(({ inBin }) => !inBin && !this.leftOut.has('topics')),
      documents: new Table(({ inBin }) => !inBin && !this.leftOut.has('documents')),
      events: new Table(() => !this.leftOut.has('events')),
      labels: new Table(),
      members: new Table(),
      roles: new Table(),
      teams: new Table(),
      coworkers: new Table(),
    };
  }

  holdsTasksOf(project: Project | undefined): boolean {
    const { projectIds } = this;
    if (!project || !projectIds) return !!project;
    return projectIds.has(project.id) || (project.isDefault && projectIds.has('default'));
  }

  /** Takes the word `default` as well as an id. */
  project(id: string): Project | undefined {
    const { stored } = this.tables.projects;
    return id === 'default' ? [...stored.values()].find(({ isDefault }) => isDefault) : stored.get(id);
  }

  /** After projects have gone: their tasks and milestones go too, also those that writes were showing. */
  dropOrphans(): void {
    const { tasks, milestones } = this.tables;
    milestones.drop((milestone) => !milestones.wants(milestone));
    tasks.drop((task) => !tasks.wants(task));
    for (const task of tasks.shown.values()) if (!tasks.wants(task)) tasks.show(task.id);
  }

  clear(): void {
    for (const table of Object.values(this.tables)) table.drop(() => true);
    this.dropOrphans();
  }
}
