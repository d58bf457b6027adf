import type { Listed } from './followed-tasks';

/** Says that a long list is not whole yet. */
export const StillReading = ({ tasks, expected }: Listed) =>
  tasks &&
  expected !== undefined && (
    <small className="row still-reading">
      <progress aria-label="Reading the list" value={tasks.length} max={expected} />
      {tasks.length.toLocaleString('en')} of {expected.toLocaleString('en')} tasks so far
    </small>
  );
