import type { Copy } from './copy';
import { DOCUMENTS, EVENTS, MEMBERS, MILESTONES, TOPICS } from './queries';
import type { List, Reader } from './reader';
import type { Kind, Records } from './records';
import type { Stale } from './stale';

/** Puts what was read into the copy. Reading takes time and this takes none, so the copy is never seen half done. */
export type Landing = () => void;

export async function readWorkspace(reader: Reader, copy: Copy, onCursor: (cursor: string) => void) {
  const { cursor, guild, projects } = await reader.workspace();
  return () => {
    copy.guild = guild;
    copy.tables.projects.replace(projects);
    copy.dropOrphans();
    onCursor(cursor);
  };
}

/** The records in the projects that `readWorkspace` has found. */
export async function readRecords(reader: Reader, copy: Copy, stale: Stale): Promise<Landing> {
  const { tables } = copy;

  async function list<K extends Kind>(kind: K, query: List<Records[K]>): Promise<Landing> {
    const records = copy.leftOut.has(kind) ? [] : await reader.all(query);
    return () => tables[kind].replace(records);
  }

  async function shortLists(): Promise<Landing> {
    const { labels, roles, teams, coworkers } = await reader.shortLists();
    return () => {
      tables.labels.replace(labels);
      tables.roles.replace(roles);
      tables.teams.replace(teams);
      tables.coworkers.replace(coworkers);
    };
  }

  async function boards(picks: (projectId: string) => boolean): Promise<Landing> {
    const held = [...tables.projects.stored.values()].filter((project) => copy.holdsTasksOf(project));
    const ids = new Set(held.map(({ id }) => id).filter(picks));
    if (stale.everything && !copy.projectIds) {
      const tasks = await reader.tasks();
      return () => tables.tasks.replace(tasks);
    }
    const found = [];
    for (const id of ids) found.push(await reader.tasks({ projectIds: [id] }));
    const tasks = found.flat();
    return () => tables.tasks.replace(tasks, ({ projectId }) => ids.has(projectId));
  }

  async function singleTasks(): Promise<Landing> {
    const linked = await reader.idsLinkedTo([...stale.movedIds]);
    // What makes a board stale does the same to a task of it that is held alone.
    const alone = stale.everything || stale.boards.size > 0 ? copy.taskIds : [];
    const ids = new Set([...stale.taskIds, ...linked, ...alone]);
    const tasks = new Map((await reader.tasksByIds([...ids])).map((task) => [task.id, task]));
    return () => ids.forEach((id) => tables.tasks.set(id, tasks.get(id)));
  }

  const knowledge = () => [list('topics', TOPICS), list('documents', DOCUMENTS)];
  const landings = await Promise.all(
    stale.everything
      ? [
          boards(() => true),
          singleTasks(),
          shortLists(),
          list('members', MEMBERS),
          list('milestones', MILESTONES),
          list('events', EVENTS),
          ...knowledge(),
        ]
      : [boards((id) => stale.boards.has(id)), singleTasks(), ...(stale.knowledge ? knowledge() : [])],
  );
  return () => landings.forEach((land) => land());
}
