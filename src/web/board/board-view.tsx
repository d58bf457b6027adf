import { DragDropContext, type DropResult } from '@hello-pangea/dnd';
import { ArrowDown, ArrowUp, Plus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { byPosition, type Column, isDraft, type Task } from '../../client';
import { useHeldProject } from '../live/use-held-project';
import { ifSaved, useRecords } from '../live/workspace';
import { useCommand } from '../shell/commands';
import { ImportOffer } from '../transfer/import-offer';
import { toast } from '../ui/toasts';
import { useBoard } from './board-context';
import { BoardColumn } from './column';
import { isFiltering, matcher, NO_FILTER } from './filter';
import type { ListingProps } from './listing';
import { BoardSkeleton } from './no-board';
import { Toolbar } from './toolbar';

/** Lets the drag library's style element through the page's policy. */
const NONCE = document.querySelector<HTMLMetaElement>('meta[property="csp-nonce"]')?.nonce;

const HOW_TO_DRAG =
  'Press Enter to open the task. Press Space to lift it, the arrow keys to move it, then Space to drop it or Escape to cancel.';

interface BoardViewProps extends ListingProps {
  openId?: string;
  /** For the end of the toolbar. */
  actions: ReactNode;
}

function Columns({ listing, change, openId, actions }: BoardViewProps) {
  const { workspace, project, can, openTask } = useBoard();
  const held = useRecords('tasks');
  const tasks = useMemo(
    () => held.filter(({ projectId }) => projectId === project.id).sort(byPosition),
    [held, project.id],
  );

  // Others' changes wait while a card is in the hand, so that nothing shifts under it.
  const [frozen, setFrozen] = useState<Task[]>();
  const drawn = frozen ?? tasks;
  const isKept = matcher(listing, workspace);
  const byColumn = Map.groupBy(drawn.filter(isKept), (task) => task.columnId);
  const tasksIn = (columnId: string): Task[] => byColumn.get(columnId) ?? [];

  function drop({ draggableId, source, destination }: DropResult) {
    setFrozen(undefined);
    if (!destination) return;
    const { droppableId: columnId, index } = destination;
    if (columnId === source.droppableId && index === source.index) return;

    const others = tasksIn(columnId).filter(({ id }) => id !== draggableId);
    const isStillThere = ({ id }: Task) => workspace.tasks.get(id)?.columnId === columnId;
    const above = others.slice(0, index).findLast(isStillThere);
    const below = others.slice(index).find(isStillThere);
    void ifSaved(
      workspace.moveTask(draggableId, {
        columnId,
        ...(above ? { afterId: above.id } : { beforeId: below?.id }),
      }),
    );
  }

  function add({ id: columnId }: Column, text: string) {
    void ifSaved(workspace.createTask(project.id, { text, columnId }));
    const draft = workspace.tasks.get(workspace.unsaved.at(-1)?.write.recordId ?? '');
    if (draft && !isKept(draft))
      toast('The filter hides your new task.', {
        action: { name: 'Show it', run: () => change(NO_FILTER) },
      });
  }

  function step(by: 1 | -1) {
    const order = project.columns.flatMap(({ id }) => tasksIn(id)).filter((task) => !isDraft(task));
    const at = order.findIndex(({ id }) => id === openId);
    const next = order[at < 0 ? 0 : at + by];
    if (next) openTask(next.number);
  }

  const focusAdding = () => document.querySelector<HTMLElement>('.column .quick-add input')?.focus();
  useCommand({ name: 'Add a task', icon: Plus, key: 'c', run: focusAdding }, can('MANAGE_TASKS'));
  useCommand({ name: 'Open the next task', icon: ArrowDown, key: 'j', run: () => step(1) });
  useCommand({ name: 'Open the previous task', icon: ArrowUp, key: 'k', run: () => step(-1) });

  const shown = project.columns.reduce((sum, { id }) => sum + tasksIn(id).length, 0);
  return (
    <>
      <Toolbar {...{ listing, change, project }} count={`${shown} of ${tasks.length}`}>
        {actions}
      </Toolbar>
      {tasks.length === 0 && project.isDefault && <ImportOffer />}
      <DragDropContext
        nonce={NONCE}
        dragHandleUsageInstructions={HOW_TO_DRAG}
        onBeforeCapture={() => setFrozen(tasks)}
        onDragEnd={drop}
      >
        <div className="columns">
          {project.columns.map((column) => (
            <BoardColumn
              key={column.id}
              column={column}
              cards={tasksIn(column.id)}
              openId={openId}
              isFiltered={isFiltering(listing)}
              onAdd={(text) => add(column, text)}
            />
          ))}
        </div>
      </DragDropContext>
    </>
  );
}

export function BoardView(props: BoardViewProps) {
  return useHeldProject(useBoard().project.id) ? <Columns {...props} /> : <BoardSkeleton />;
}
