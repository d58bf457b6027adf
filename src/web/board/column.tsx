import { Draggable, Droppable } from '@hello-pangea/dnd';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useId, useRef, useState } from 'react';
import { type Column, isDraft, type Task } from '../../client';
import { newTaskField } from '../live/field-drafts';
import { AddTasks } from './add-tasks';
import { useBoard } from './board-context';
import { TaskCard } from './card';
import { ColumnSort } from './column-sort';
import { StatusMark } from './marks';
import { QuickAdd } from './quick-add';

interface ColumnProps {
  column: Column;
  cards: Task[];
  openId?: string;
  isFiltered: boolean;
  onAdd: (text: string) => void;
}

const TYPICAL_CARD_PX = 84;

/** Draws only the cards near its viewport, so a long column costs no more than a short one. */
export function BoardColumn({ column, cards, openId, isFiltered, onAdd }: ColumnProps) {
  const { project, can } = useBoard();
  const [pasted, setPasted] = useState<string>();
  const headingId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer<HTMLDivElement, HTMLDivElement>({
    count: cards.length,
    overscan: 6,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => cards[index]?.id ?? index, [cards]),
    estimateSize: () => TYPICAL_CARD_PX,
    // A lifted card leaves its row empty, and the row must keep its height.
    measureElement: (row, _entry, list) =>
      row.offsetHeight || (list.measurementsCache[list.indexFromElement(row)]?.size ?? TYPICAL_CARD_PX),
  });

  function add(text: string) {
    requestAnimationFrame(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }));
    onAdd(text);
  }

  return (
    <section className="column" aria-labelledby={headingId}>
      <header className="row">
        <StatusMark status={column.status} />
        <h2 id={headingId} dir="auto">
          {column.name}
        </h2>
        <span className="count muted">{cards.length}</span>
        {can('SET_STATE') && cards.length > 1 && <ColumnSort column={column} />}
      </header>
      <Droppable
        droppableId={column.id}
        mode="virtual"
        renderClone={(drag, _snapshot, { source }) => {
          const card = cards[source.index];
          return card && <TaskCard card={card} drag={drag} look="lifted" />;
        }}
      >
        {(drop, { isUsingPlaceholder, isDraggingOver }) => (
          <div
            {...drop.droppableProps}
            className={isDraggingOver ? 'cards target' : 'cards'}
            ref={(element) => {
              scroller.current = element;
              drop.innerRef(element);
            }}
          >
            {cards.length === 0 && !isDraggingOver && (
              <p className="no-cards">{isFiltered ? 'No task matches' : 'No tasks'}</p>
            )}
            <div
              className="rows"
              style={{ height: rows.getTotalSize() + (isUsingPlaceholder ? TYPICAL_CARD_PX : 0) }}
            >
              {rows.getVirtualItems().map(({ index, start }) => {
                const card = cards[index];
                return (
                  card && (
                    <div key={card.id} ref={rows.measureElement} data-index={index} style={{ top: start }}>
                      <Draggable
                        draggableId={card.id}
                        index={index}
                        isDragDisabled={!can('SET_STATE') || isDraft(card)}
                      >
                        {(drag) => (
                          <TaskCard card={card} drag={drag} look={card.id === openId ? 'open' : ''} />
                        )}
                      </Draggable>
                    </div>
                  )
                );
              })}
            </div>
          </div>
        )}
      </Droppable>
      {can('MANAGE_TASKS') && (
        <QuickAdd
          label={`Add a task to ${column.name}`}
          placeholder="Add a task"
          field={newTaskField(column.id)}
          onAdd={add}
          onPasteLines={setPasted}
        />
      )}
      {pasted && (
        <AddTasks
          title={`Add tasks to ${column.name}`}
          projects={[project]}
          fields={{ columnId: column.id }}
          pasted={pasted}
          onClose={() => setPasted(undefined)}
        />
      )}
    </section>
  );
}
