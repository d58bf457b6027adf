import {
  CalendarClock,
  ChevronsUp,
  CircleDot,
  Milestone,
  Rows3,
  Search,
  SquareKanban,
  Tag,
  UserRound,
  X,
} from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { Project } from '../../client';
import { useDirectory } from '../live/directory';
import { useCommand } from '../shell/commands';
import { Button, IconButton } from '../ui/button';
import { type Option, Picker, toggled } from '../ui/picker';
import { SearchField } from '../ui/search-field';
import { type Facet, isFiltering, ME, NO_FILTER, NOBODY } from './filter';
import type { ListingProps } from './listing';
import { actorOptions, labelOptions, PRIORITY_OPTIONS, STATUS_OPTIONS } from './marks';

interface ToolbarProps extends ListingProps {
  /** The project that the page keeps to. */
  project?: Project;
  /** Whether it offers both the board and the list. */
  hasLayouts?: boolean;
  /** How many tasks the filter keeps, in words. */
  count?: string;
  /** Stands at its end. */
  children?: ReactNode;
}

export function Toolbar({ listing, change, project, hasLayouts = !!project, count, children }: ToolbarProps) {
  const { labels, actors, milestones, projects } = useDirectory();
  const search = useRef<HTMLInputElement>(null);
  const isBoard = hasLayouts && listing.layout === 'BOARD';
  useCommand({
    name: isBoard ? 'Search this board' : 'Search this list',
    icon: Search,
    key: '/',
    run: () => search.current?.select(),
  });

  function facet(key: Facet, name: string, icon: typeof Tag, options: Option[]) {
    const chosen: string[] = listing[key];
    // An address or a view may name what has gone since, and that must be possible to untick.
    const gone = chosen.filter((id) => !options.some((option) => option.id === id));
    return (
      options.length + chosen.length > 0 && (
        <Picker
          icon={icon}
          className={chosen.length > 0 ? 'active' : ''}
          face={chosen.length > 0 ? `${name} · ${chosen.length}` : name}
          options={[...options, ...gone.map((id) => ({ id, name: 'Deleted, or out of sight' }))]}
          chosen={chosen}
          onToggle={(id, isChosen) => change({ [key]: toggled(chosen, id, isChosen) })}
        />
      )
    );
  }
  const anyone = [
    { id: ME, name: 'Me', mark: <UserRound /> },
    { id: NOBODY, name: 'Nobody', mark: <X /> },
  ];

  return (
    <div className="toolbar">
      <SearchField
        ref={search}
        className="search"
        label="Search tasks"
        value={listing.text}
        onText={(text) => change({ text })}
      />
      <div className="facets" role="group" aria-label="Filters">
        {(!isBoard || listing.statuses.length > 0) && facet('statuses', 'Status', CircleDot, STATUS_OPTIONS)}
        {facet('assignees', 'Assignee', UserRound, [...anyone, ...actorOptions(actors)])}
        {facet('labels', 'Label', Tag, labelOptions(labels))}
        {facet('priorities', 'Priority', ChevronsUp, PRIORITY_OPTIONS)}
        {((!project && projects.length > 1) || listing.projects.length > 0) &&
          facet('projects', 'Project', SquareKanban, projects)}
        {facet(
          'milestones',
          'Milestone',
          Milestone,
          milestones.filter(({ projectId }) => !project || projectId === project.id),
        )}
        <Button
          look="quiet"
          icon={CalendarClock}
          className={listing.overdue ? 'active' : ''}
          aria-pressed={listing.overdue}
          onClick={() => change({ overdue: !listing.overdue })}
        >
          Overdue
        </Button>
        {isFiltering(listing) && (
          <>
            <Button look="quiet" icon={X} onClick={() => change(NO_FILTER)}>
              Clear
            </Button>
            {count && <small role="status">{count}</small>}
          </>
        )}
      </div>
      <div className="toolbar-actions">
        {hasLayouts && (
          <div className="layouts" role="group" aria-label="Layout">
            <IconButton
              icon={SquareKanban}
              label="Board"
              aria-pressed={isBoard}
              onClick={() => change({ layout: 'BOARD' })}
            />
            <IconButton
              icon={Rows3}
              label="List"
              aria-pressed={!isBoard}
              onClick={() => change({ layout: 'LIST' })}
            />
          </div>
        )}
        {children}
      </div>
    </div>
  );
}
