import { CalendarDays, CornerLeftUp, Milestone } from 'lucide-react';
import type { OpenTaskBy } from '../../board/board-context';
import { isOverdue } from '../../board/filter';
import { Avatars, known, LabelChip, PriorityChip, StatusMark } from '../../board/marks';
import { TaskLink } from '../../board/task-link';
import type { Directory } from '../../live/directory';
import type { Row } from '../followed-tasks';

const MOST_LABELS = 2;

interface TaskCellsProps {
  task: Row;
  directory: Directory;
  /** For a child that does not stand under its parent. */
  parentNumber?: number;
  showsProject: boolean;
  openTask: OpenTaskBy;
}

export function TaskCells({ task, directory, parentNumber, showsProject, openTask }: TaskCellsProps) {
  const { workspace, names, dates } = directory;
  const project = workspace.projects.get(task.projectId);
  const column = project?.columns.find(({ id }) => id === task.columnId);
  const milestone = workspace.milestones.get(task.milestoneId ?? '');
  const labels = known(task.labelIds, workspace.labels);
  const overdue = isOverdue(task);

  return (
    <>
      <div role="gridcell" className="line-title">
        <span className="mark" role="img" aria-label={column?.name ?? task.status} title={column?.name}>
          <StatusMark status={task.status} />
        </span>
        <span className="line-number">#{task.number}</span>
        <TaskLink className="clip" tabIndex={-1} number={task.number} onOpen={openTask}>
          {task.text}
        </TaskLink>
        {parentNumber && (
          <TaskLink
            className="line-fact roomy"
            tabIndex={-1}
            title="Its parent"
            number={parentNumber}
            onOpen={openTask}
          >
            <CornerLeftUp aria-label="Part of" />#{parentNumber}
          </TaskLink>
        )}
      </div>
      <div role="gridcell" className="line-facts">
        {task.priority !== 'NORMAL' && <PriorityChip priority={task.priority} />}
        <span className="row roomy">
          {labels.slice(0, MOST_LABELS).map((label) => (
            <LabelChip key={label.id} {...label} />
          ))}
          {labels.length > MOST_LABELS && <span>+{labels.length - MOST_LABELS}</span>}
          {milestone && (
            <span className="chip">
              <Milestone aria-label="Milestone" />
              <span className="clip">{milestone.name}</span>
            </span>
          )}
        </span>
        {task.deadline && (
          <span className={overdue ? 'line-fact overdue' : 'line-fact'} title={dates.full(task.deadline)}>
            <CalendarDays aria-label={overdue ? 'Overdue' : 'Due'} />
            <span className="wide-only">{dates.day(task.deadline)}</span>
          </span>
        )}
        {showsProject && <span className="clip line-project roomy">{project?.name}</span>}
        <Avatars names={known([...task.assignedUserIds, ...task.assignedRoleIds], names)} />
      </div>
    </>
  );
}
