import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp, ChevronRight, SquareCheck } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useId, useMemo, useRef, useState } from 'react';
import type { OpenTaskBy } from '../../board/board-context';
import { useCommand } from '../../shell/commands';
import type { Row } from '../followed-tasks';
import type { Line } from './lines';
import type { Selection } from './use-selection';

const LINE_PX = matchMedia('(pointer: coarse)').matches ? 46 : 40;
const LINES_A_PAGE = 15;

interface GridProps {
  lines: Line[];
  selection: Selection;
  fold: (line: Line, isFolded: boolean) => void;
  openId?: string;
  openTask: OpenTaskBy;
  isBusy: boolean;
  cellsOf: (task: Row, line: Line) => ReactNode;
}

/** Draws only the lines near its viewport. The focus stays on the grid, so that it outlives the line that it marks. */
export function Grid({ lines, selection, fold, openId, openTask, isBusy, cellsOf }: GridProps) {
  const gridId = useId();
  const grid = useRef<HTMLDivElement>(null);
  const drawn = useVirtualizer({
    count: lines.length,
    overscan: 10,
    estimateSize: () => LINE_PX,
    getScrollElement: () => grid.current,
    scrollPaddingEnd: 64,
  });
  const [mark, setMark] = useState<{ key: string; index: number }>();
  // When the marked line goes, the one that takes its place is marked.
  const at = useMemo(() => {
    const index = lines.findIndex(({ key, task }) =>
      mark ? key === mark.key : !!openId && task?.id === openId,
    );
    return index >= 0 || !mark ? index : Math.min(mark.index, lines.length - 1);
  }, [lines, mark, openId]);
  const current = lines[at];

  function moveTo(wanted: number, extend = false) {
    const index = Math.max(0, Math.min(wanted, lines.length - 1));
    const line = lines[index];
    if (!line) return;
    setMark({ key: line.key, index });
    drawn.scrollToIndex(index);
    if (extend) selection.extend(current ?? line, line);
    else selection.endRange();
  }

  /** To the next task. An open panel follows. */
  function step(by: 1 | -1) {
    const index =
      by > 0
        ? lines.findIndex((line, index) => index > at && line.task)
        : lines.findLastIndex((line, index) => index < at && line.task);
    if (index < 0) return;
    moveTo(index);
    if (openId) openTask(lines[index]?.task?.number);
    else grid.current?.focus();
  }
  useCommand({ name: 'Go to the next task', icon: ArrowDown, key: 'j', run: () => step(1) });
  useCommand({ name: 'Go to the previous task', icon: ArrowUp, key: 'k', run: () => step(-1) });
  useCommand({
    name: 'Select the task',
    icon: SquareCheck,
    key: 'x',
    run: () => current && selection.toggle(current),
  });
  useCommand({ name: 'Select all tasks', icon: SquareCheck, run: selection.selectAll });

  const activate = (line: Line) => (line.task ? openTask(line.task.number) : fold(line, !line.isFolded));

  function onKeyDown(event: KeyboardEvent) {
    const go = (index: number) => () => moveTo(index, event.shiftKey);
    const keys: Record<string, () => void> =
      event.ctrlKey || event.metaKey || event.altKey
        ? { a: selection.selectAll }
        : {
            ArrowDown: go(at + 1),
            ArrowUp: go(at - 1),
            PageDown: go(at + LINES_A_PAGE),
            PageUp: go(at - LINES_A_PAGE),
            Home: go(0),
            End: go(lines.length),
            ArrowLeft: () => current && fold(current, true),
            ArrowRight: () => current && fold(current, false),
            Enter: () => current && activate(current),
            ' ': () => current && selection.toggle(current),
          };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  }

  function onClick(event: MouseEvent, line: Line, index: number) {
    const target = event.target as Element;
    grid.current?.focus();
    setMark({ key: line.key, index });
    if (event.shiftKey) {
      if (target.closest('a')) event.preventDefault();
      selection.extend(current ?? line, line);
    } else if (target.closest('.line-fold')) fold(line, !line.isFolded);
    else if (target.closest('a')) return;
    else if (target.closest('.line-tick') || event.ctrlKey || event.metaKey) selection.toggle(line);
    else activate(line);
  }

  const items = drawn.getVirtualItems();
  return (
    <div
      ref={grid}
      className={selection.chosen.length > 0 ? 'lines selecting' : 'lines'}
      role="treegrid"
      tabIndex={0}
      aria-label="Tasks"
      aria-multiselectable
      aria-busy={isBusy}
      aria-rowcount={lines.length}
      aria-activedescendant={items.some(({ index }) => index === at) ? `${gridId}-${at}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ height: drawn.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const line = lines[index];
          if (!line) return null;
          const { key, task, group, depth, childCount, isFolded } = line;
          const isSelected = selection.has(line);
          return (
            <div
              key={key}
              id={`${gridId}-${index}`}
              role="row"
              className={task ? 'line' : 'line heading'}
              style={{ top: start, height: LINE_PX }}
              aria-rowindex={index + 1}
              aria-level={depth + 2}
              aria-selected={isSelected}
              aria-expanded={childCount > 0 ? !isFolded : undefined}
              data-marked={index === at || undefined}
              data-open={(task && task.id === openId) || undefined}
              onClick={(event) => onClick(event, line, index)}
            >
              <div role="gridcell" className="line-tick">
                <input
                  type="checkbox"
                  tabIndex={-1}
                  aria-label={`Select ${task ? `#${task.number}` : group.name}`}
                  checked={isSelected}
                  readOnly
                />
              </div>
              <span
                aria-hidden
                className={childCount > 0 ? 'line-fold' : 'line-gap'}
                style={{ marginLeft: Math.max(depth, 0) * 20 }}
              >
                {childCount > 0 && <ChevronRight />}
              </span>
              {task ? (
                cellsOf(task, line)
              ) : (
                <div role="gridcell" className="line-title">
                  <span aria-hidden className="mark">
                    {group.mark}
                  </span>
                  <strong className="clip">{group.name}</strong>
                  <span className="muted">{group.tasks.length.toLocaleString('en')}</span>
                </div>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
