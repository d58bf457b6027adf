import type { DraggableProvided } from '@hello-pangea/dnd';
import { CalendarDays, ListChecks, MessageSquare, Repeat } from 'lucide-react';
import { memo } from 'react';
import { isDraft, type Task } from '../../client';
import { useBoard } from './board-context';
import { isOverdue } from './filter';
import { Avatars, known, LabelChip, PriorityChip } from './marks';
import { relayTouch } from './relay-touch';

const CardFace = memo(function CardFace({ card }: { card: Task }) {
  const { workspace, names, dates } = useBoard();
  const assignees = known([...card.assignedUserIds, ...card.assignedRoleIds], names);
  const ticked = card.subtasks.filter(({ done }) => done).length;
  const overdue = isOverdue(card);

  return (
    <>
      <p className="card-text" dir="auto">
        {card.text}
      </p>
      <div className="card-chips">
        {card.priority !== 'NORMAL' && <PriorityChip priority={card.priority} />}
        {known(card.labelIds, workspace.labels).map((label) => (
          <LabelChip key={label.id} {...label} />
        ))}
      </div>
      <div className="card-facts">
        <span>{isDraft(card) ? 'Not saved yet' : `#${card.number}`}</span>
        {card.deadline && (
          <span className={overdue ? 'overdue' : undefined}>
            <CalendarDays aria-label={overdue ? 'Overdue' : 'Due'} />
            {dates.day(card.deadline)}
          </span>
        )}
        {(card.repeatDaysInterval ?? card.repeatAtDayOfMonth) && <Repeat aria-label="Repeats" />}
        {card.subtasks.length > 0 && (
          <span className={ticked === card.subtasks.length ? 'complete' : undefined}>
            <ListChecks aria-label="Subtasks" />
            {ticked}/{card.subtasks.length}
          </span>
        )}
        {card.commentCount > 0 && (
          <span>
            <MessageSquare aria-label="Comments" />
            {card.commentCount}
          </span>
        )}

        <Avatars names={assignees} />
      </div>
    </>
  );
});

interface TaskCardProps {
  card: Task;
  drag: DraggableProvided;
  look: 'lifted' | 'open' | '';
}

export function TaskCard({ card, drag: { innerRef, draggableProps, dragHandleProps }, look }: TaskCardProps) {
  const { openTask } = useBoard();
  const open = () => !isDraft(card) && openTask(card.number);
  return (
    <div
      ref={innerRef}
      role="button"
      tabIndex={0}
      {...draggableProps}
      {...dragHandleProps}
      className={`card ${look}`}
      onTouchStart={relayTouch}
      // The drag library claims the clicks and keys that belong to a drag.
      onClick={(event) => !event.defaultPrevented && open()}
      onKeyDown={(event) => event.key === 'Enter' && !event.defaultPrevented && open()}
    >
      <CardFace card={card} />
    </div>
  );
}
