import { ArrowDownWideNarrow } from 'lucide-react';
import { byPosition, type Column, isDraft } from '../../client';
import { graphql } from '../../client/graphql';
import { write } from '../api/client';
import { Menu } from '../ui/menu';
import { toast } from '../ui/toasts';
import { toastFailure } from '../live/toast-failure';
import { useBoard } from './board-context';

const SORT = graphql(`
  mutation SortColumn($guildId: ID!, $projectId: ID!, $input: TasksSortInput!) {
    tasksSort(guildId: $guildId, projectId: $projectId, input: $input)
  }
`);

const REORDER = graphql(`
  mutation ReorderColumn($guildId: ID!, $projectId: ID!, $input: TasksReorderInput!) {
    tasksReorder(guildId: $guildId, projectId: $projectId, input: $input)
  }
`);

const SORTS = [
  { name: 'Most urgent first', by: 'PRIORITY', direction: 'DESC' },
  { name: 'Due soonest first', by: 'DEADLINE', direction: 'ASC' },
  { name: 'Newest first', by: 'CREATED', direction: 'DESC' },
  { name: 'Oldest first', by: 'CREATED', direction: 'ASC' },
  { name: 'Least effort first', by: 'EFFORT', direction: 'ASC' },
  { name: 'Title, A to Z', by: 'TEXT', direction: 'ASC' },
] as const;

/** As many as `tasksReorder` takes. */
const MOST_TO_UNDO = 10_000;

export function ColumnSort({ column }: { column: Column }) {
  const { workspace, guild, project } = useBoard();
  const target = { guildId: guild.id, projectId: project.id };
  const isInColumn = (id: string) => workspace.tasks.get(id)?.columnId === column.id;

  async function sort({ by, direction }: (typeof SORTS)[number]) {
    const cards = [...workspace.tasks.values()].filter((task) => isInColumn(task.id) && !isDraft(task));
    const before = cards.sort(byPosition).map(({ id }) => id);
    await write(SORT, { ...target, input: { by, direction, columnId: column.id } });
    const undo = () =>
      void write(REORDER, { ...target, input: { taskIds: before.filter(isInColumn) } }).catch(toastFailure);
    toast(`${column.name} is sorted.`, { undo: before.length <= MOST_TO_UNDO ? undo : undefined });
  }

  return (
    <Menu
      className="icon-only"
      icon={ArrowDownWideNarrow}
      aria-label={`Sort ${column.name}`}
      heading="Sort for everyone"
      items={SORTS.map((each) => ({ name: each.name, onAction: () => void sort(each).catch(toastFailure) }))}
    />
  );
}
