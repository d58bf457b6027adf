import {
  ChevronDown,
  ChevronsUp,
  ChevronUp,
  CircleCheck,
  CircleDashed,
  CircleDot,
  Equal,
} from 'lucide-react';
import type { Label, Project, Task } from '../../client';
import { Avatar } from '../ui/avatar';
import type { Option } from '../ui/picker';

const STATUS_ICONS = { TODO: CircleDashed, IN_PROGRESS: CircleDot, DONE: CircleCheck };

export function StatusMark({ status }: Pick<Task, 'status'>) {
  const Icon = STATUS_ICONS[status];
  return <Icon aria-hidden data-status={status} />;
}

export const STATUS_OPTIONS = (
  [
    ['TODO', 'To do'],
    ['IN_PROGRESS', 'In progress'],
    ['DONE', 'Done'],
  ] as const
).map(([id, name]) => ({ id, name, mark: <StatusMark status={id} /> }));

export const columnOptions = ({ columns }: Project) =>
  columns.map(({ id, name, status }) => ({ id, name, mark: <StatusMark status={status} /> }));

const PRIORITIES = {
  URGENT: { name: 'Urgent', icon: ChevronsUp, tone: 'danger' },
  HIGH: { name: 'High', icon: ChevronUp, tone: 'warning' },
  NORMAL: { name: 'Normal', icon: Equal, tone: '' },
  LOW: { name: 'Low', icon: ChevronDown, tone: '' },
};

export const PRIORITY_OPTIONS = Object.entries(PRIORITIES).map(([id, { name, icon: Icon }]) => ({
  id: id as Task['priority'],
  name,
  mark: <Icon />,
}));

export function PriorityChip({ priority }: Pick<Task, 'priority'>) {
  const { name, icon: Icon, tone } = PRIORITIES[priority];
  return (
    <span className={`chip ${tone}`}>
      <Icon aria-hidden />
      {name}
      <span className="unseen"> priority</span>
    </span>
  );
}

const LabelDot = ({ color }: Label) => <span className="dot" style={{ background: color ?? undefined }} />;

export const LabelChip = (label: Label) => (
  <span className="chip">
    <LabelDot {...label} />
    <span className="clip">{label.name}</span>
  </span>
);

const MOST_AVATARS = 3;

export const Avatars = ({ names }: { names: string[] }) => (
  <span className="avatars">
    {names.slice(0, MOST_AVATARS).map((name, index) => (
      <Avatar key={index} name={name} />
    ))}
    {names.length > MOST_AVATARS && <span>+{names.length - MOST_AVATARS}</span>}
  </span>
);

export const labelOptions = (labels: Label[]): Option[] =>
  labels.map((label) => ({ ...label, mark: <LabelDot {...label} /> }));

export const actorOptions = (actors: { id: string; name: string }[]): Option[] =>
  actors.map(({ id, name }) => ({ id, name, mark: <Avatar name={name} /> }));

/** Looks ids up, leaving out those of records that have been deleted since the card was read. */
export const known = <Value,>(ids: string[], records: ReadonlyMap<string, Value>) =>
  ids.flatMap((id) => records.get(id) ?? []);
