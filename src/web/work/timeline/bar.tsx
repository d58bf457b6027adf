import { type KeyboardEvent, type PointerEvent, useRef, useState } from 'react';
import { isOverdue } from '../../board/filter';
import { openOverPage } from '../../board/task-overlay';
import type { Directory } from '../../live/directory';
import { ifSaved } from '../../live/workspace';
import type { Row } from '../followed-tasks';
import type { Period } from './period';
import { type Dated, type Grip, moved, spanOf } from './span';

const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** A tapping finger slips this far, which on a phone can be several days. */
const TAP_PX = 10;

interface BarProps {
  task: Row;
  period: Period;
  directory: Directory;
}

/** A task's days. It is moved, or stretched at either end, by the mouse, a finger or the arrow keys. */
export function Bar({ task, period, directory: { workspace, dates } }: BarProps) {
  const mayEdit = !!workspace.projects.get(task.projectId)?.myPermissions.includes('EDIT_TASKS');
  const [drag, setDrag] = useState<{ grip: Grip; x: number; by: number }>();
  const wasDragged = useRef(false);
  // What was sent shows until the list has the version that it was saved as.
  const [sent, setSent] = useState<{ dated: Dated; version: number }>();
  const settled = sent && task.version < sent.version ? sent.dated : task;
  const shown = drag ? moved(settled, drag.grip, drag.by, dates) : settled;
  const span = spanOf(shown, dates);
  if (!span) return null;

  function save(grip: Grip, by: number) {
    const dated = moved(settled, grip, by, dates);
    const changed = (['startDate', 'deadline'] as const).filter((field) => dated[field] !== settled[field]);
    if (changed.length === 0) return;
    setSent({ dated, version: Infinity });
    const input = Object.fromEntries(changed.map((field) => [field, dated[field]]));
    void ifSaved(workspace.updateTask(task.id, input)).then((saved) =>
      setSent((last) => (last?.dated === dated ? saved && { dated, version: saved.version } : last)),
    );
  }

  function onPointerDown({ target, currentTarget, pointerId, button, clientX }: PointerEvent<HTMLElement>) {
    wasDragged.current = false;
    if (!mayEdit || button !== 0) return;
    currentTarget.setPointerCapture(pointerId);
    setDrag({
      grip: ((target as HTMLElement).dataset.grip as Grip | undefined) ?? 'both',
      x: clientX,
      by: 0,
    });
  }

  /** Asked at the drop too, since the last move may not have been drawn by then. */
  function daysFrom(x: number, { currentTarget, clientX, pointerType }: PointerEvent<HTMLElement>) {
    if (pointerType === 'touch' && !wasDragged.current && Math.abs(clientX - x) < TAP_PX) return 0;
    const width = currentTarget.parentElement?.clientWidth ?? Infinity;
    const days = Math.round(((clientX - x) * period.days) / width);
    wasDragged.current ||= days !== 0;
    return days;
  }

  function onKeyDown(event: KeyboardEvent) {
    wasDragged.current &&= !!drag;
    if (event.key === 'Escape') setDrag(undefined);
    const by = STEPS[event.key];
    if (!by || !mayEdit) return;
    event.preventDefault();
    save(event.shiftKey ? 'end' : event.altKey ? 'start' : 'both', by);
  }

  const { startDate, deadline } = shown;
  const when = [startDate && `from ${dates.full(startDate)}`, deadline && `due ${dates.full(deadline)}`]
    .filter(Boolean)
    .join(', ');
  return (
    <button
      type="button"
      className="timeline-bar"
      data-tone={isOverdue(task) ? 'OVERDUE' : task.status}
      style={{ left: period.leftOf(span.from), width: period.widthOf(span.to - span.from + 1) }}
      aria-label={`#${task.number} ${when}`}
      title={when}
      {...{ onPointerDown, onKeyDown }}
      onPointerMove={(event) => drag && setDrag({ ...drag, by: daysFrom(drag.x, event) })}
      onPointerUp={(event) => drag && save(drag.grip, daysFrom(drag.x, event))}
      onLostPointerCapture={() => setDrag(undefined)}
      onClick={() => wasDragged.current || openOverPage(task.number)}
    >
      {mayEdit && <span data-grip="start" />}
      {mayEdit && <span data-grip="end" />}
      {!!drag?.by && <small>{when}</small>}
    </button>
  );
}
