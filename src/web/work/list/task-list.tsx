import '../work.css';
import './list.css';
import { ListTodo, Plus, SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Project, TaskCreate } from '../../../client';
import { AddTasks } from '../../board/add-tasks';
import type { OpenTaskBy } from '../../board/board-context';
import { isFiltering } from '../../board/filter';
import type { ListingProps } from '../../board/listing';
import { openOverPage } from '../../board/task-overlay';
import { Toolbar } from '../../board/toolbar';
import { useDirectory } from '../../live/directory';
import { useCommand } from '../../shell/commands';
import { IconButton } from '../../ui/button';
import { counted } from '../../ui/counted';
import { Empty, Loaded } from '../../ui/states';
import { StillReading } from '../still-reading';
import type { TaskFilter } from '../task-filter';
import { useTasks } from '../use-tasks';
import { BatchBar } from './batch-bar';
import { TaskCells } from './cells';
import { Display } from './display';
import { Grid } from './grid';
import { groupsOf } from './groups';
import { linesOf, withAll } from './lines';
import { sorted } from './order';
import { useSelection } from './use-selection';

interface TaskListProps extends ListingProps {
  /** The project that it keeps to. */
  project?: Project;
  /** Conditions that hold whatever the toolbar says. */
  scope?: TaskFilter[];
  /** What a task that is added here starts with. */
  newFields?: Partial<TaskCreate>;
  openId?: string;
  openTask?: OpenTaskBy;
  /** For the end of the toolbar. */
  actions?: ReactNode;
}

export default function TaskList(props: TaskListProps) {
  const { listing, change, project, scope = [], newFields, openId, openTask = openOverPage, actions } = props;
  const directory = useDirectory();
  const { projects } = directory;
  const { group, order, direction } = listing;
  const within = project ? [...scope, { projectIds: [project.id] }] : scope;
  const listed = useTasks(listing, { orderBy: order, direction }, within);

  const tasks = useMemo(
    () => sorted(listed.data ?? [], order, direction, projects),
    [listed.data, order, direction, projects],
  );
  const groups = useMemo(
    () => groupsOf(tasks, group, directory, project),
    [tasks, group, directory, project],
  );
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const lines = useMemo(() => linesOf(groups, folded), [groups, folded]);
  const selection = useSelection(tasks, lines);

  const targets = directory.projectsWith('MANAGE_TASKS').filter(({ id }) => !project || id === project.id);
  const [isAdding, setAdding] = useState(false);
  useCommand({ name: 'Add tasks', icon: Plus, key: 'c', run: () => setAdding(true) }, targets.length > 0);

  const isComplete = !listed.isStale && listed.expected === undefined;
  return (
    <div className="fills-page">
      <Toolbar
        {...{ listing, change, project }}
        hasLayouts={!!project && scope.length === 0}
        count={listed.data && counted(listed.expected ?? tasks.length, 'task')}
      >
        <Display {...{ listing, change }} />
        {targets.length > 0 && <IconButton icon={Plus} label="Add tasks" onClick={() => setAdding(true)} />}
        {actions}
      </Toolbar>
      <Loaded of={listed}>
        {() =>
          lines.length > 0 ? (
            <Grid
              {...{ lines, selection, openId, openTask }}
              isBusy={!isComplete}
              fold={({ key }, isFolded) => setFolded(withAll(folded, [key], isFolded))}
              cellsOf={(task, { depth }) => (
                <TaskCells
                  {...{ task, directory, openTask }}
                  showsProject={!project && projects.length > 1 && group !== 'PROJECT'}
                  parentNumber={depth === 0 ? listed.parentNumbers?.get(task.parentId ?? '') : undefined}
                />
              )}
            />
          ) : isFiltering(listing) ? (
            <Empty icon={SearchX} title="No task matches">
              <p>Those that come to match the filter will show here.</p>
            </Empty>
          ) : (
            <Empty icon={ListTodo} title="There are no tasks here yet">
              {targets.length > 0 && <p>Press C, or the plus above, to add some.</p>}
            </Empty>
          )
        }
      </Loaded>
      <StillReading {...listed} />
      {selection.chosen.length > 0 && <BatchBar selection={selection} hasKeys={!openId} />}
      {isAdding && (
        <AddTasks title="Add tasks" projects={targets} fields={newFields} onClose={() => setAdding(false)} />
      )}
    </div>
  );
}
