import { DragDropContext, type DropResult } from '@hello-pangea/dnd';
import { useMemo, useState } from 'react';
import { useQueryParam } from '../shell/use-query-param';
import { useBoard } from './board-context';
import { BoardColumn } from './column';
import { isFiltering, matcher, NO_FILTER, useSearch } from './filter';
import { TaskPanel } from './panel/task-panel';
import type { BoardState } from './sync/board-store';
import type { Card } from './sync/documents';
import { byPosition, isDraft, moveTask } from './sync/edits';
import { Toolbar } from './toolbar';

/** Lets the drag library's style element through the page's policy. */
const NONCE = document.querySelector<HTMLMetaElement>('meta[property="csp-nonce"]')?.nonce;

const HOW_TO_DRAG =
  'Press Enter to open the task. Press Space to lift it, the arrow keys to move it, then Space to drop it or Escape to cancel.';

export function BoardView({ cards, revision }: Pick<BoardState, 'cards' | 'revision'>) {
  const { project, store } = useBoard();
  const openId = useQueryParam('task');
  const [filter, setFilter] = useState(NO_FILTER);
  const foundIds = useSearch(store.ref, filter.text);

  // Others' changes wait while a card is held, so that nothing shifts under it.
  const [held, setHeld] = useState<typeof cards>();
  const drawn = held ?? cards;
  const byColumn = useMemo(() => {
    const shown = [...drawn.values()].filter(matcher(filter, foundIds)).sort(byPosition);
    return Map.groupBy(shown, (card) => card.columnId);
  }, [drawn, filter, foundIds]);
  const cardsIn = (columnId: string): Card[] => byColumn.get(columnId) ?? [];

  function drop({ draggableId, source, destination }: DropResult) {
    setHeld(undefined);
    const column = project.columns.find(({ id }) => id === destination?.droppableId);
    if (!column || !destination) return;
    if (column.id === source.droppableId && destination.index === source.index) return;

    const others = cardsIn(column.id).filter(({ id }) => id !== draggableId);
    const isStillThere = (card: Card) => !isDraft(card) && cards.get(card.id)?.columnId === column.id;
    const above = others.slice(0, destination.index).findLast(isStillThere);
    const below = others.slice(destination.index).find(isStillThere);
    void moveTask(store, draggableId, column, above ? { afterId: above.id } : { beforeId: below?.id });
  }

  const shown = project.columns.reduce((sum, { id }) => sum + cardsIn(id).length, 0);
  return (
    <>
      <Toolbar {...{ filter, setFilter, shown, revision }} total={cards.size} />
      <DragDropContext
        nonce={NONCE}
        dragHandleUsageInstructions={HOW_TO_DRAG}
        onBeforeCapture={() => setHeld(cards)}
        onDragEnd={drop}
      >
        <div className="columns">
          {project.columns.map((column) => (
            <BoardColumn
              key={column.id}
              column={column}
              cards={cardsIn(column.id)}
              openId={openId}
              isFiltered={isFiltering(filter)}
            />
          ))}
        </div>
      </DragDropContext>
      {openId && <TaskPanel key={openId} id={openId} cards={cards} />}
    </>
  );
}
