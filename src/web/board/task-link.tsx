import type { ComponentProps } from 'react';
import { Link } from 'wouter';
import { useWorkspace } from '../live/workspace';
import { taskHref } from '../shell/addresses';
import type { OpenTaskBy } from './board-context';

interface TaskLinkProps extends Pick<ComponentProps<'a'>, 'className' | 'children' | 'tabIndex' | 'title'> {
  number: number;
  onOpen: OpenTaskBy;
}

/** A click opens the task over this page. Copied, or in a new tab, it leads to the task's own address. */
export const TaskLink = ({ number, onOpen, ...link }: TaskLinkProps) => (
  <Link
    href={taskHref(useWorkspace().guild.id, number)}
    dir="auto"
    onClick={(event) => {
      event.preventDefault();
      onOpen(number);
    }}
    {...link}
  />
);
