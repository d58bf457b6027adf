import { CalendarClock, ChevronsUp, Milestone, Search, Tag, UserRound, X } from 'lucide-react';
import { useRef } from 'react';
import { useCommand } from '../shell/commands';
import { Button } from '../ui/button';
import { type Option, Picker, toggled } from '../ui/picker';
import { Bin } from './bin';
import { useBoard } from './board-context';
import { type Filter, isFiltering, NO_FILTER } from './filter';
import { actorOptions, labelOptions, PRIORITY_OPTIONS } from './marks';
import { ProjectSettings } from './project-settings';

interface ToolbarProps {
  filter: Filter;
  setFilter: (filter: Filter) => void;
  shown: number;
  total: number;
}

export function Toolbar({ filter, setFilter, shown, total }: ToolbarProps) {
  const { labels, actors, milestones } = useBoard();
  const search = useRef<HTMLInputElement>(null);
  useCommand({ name: 'Search this board', icon: Search, key: '/', run: () => search.current?.select() });

  const facet = (
    key: Exclude<keyof Filter, 'text' | 'overdue'>,
    name: string,
    icon: typeof Tag,
    options: Option[],
  ) =>
    options.length + filter[key].length > 0 && (
      <Picker
        icon={icon}
        className={filter[key].length > 0 ? 'active' : ''}
        face={filter[key].length > 0 ? `${name} · ${filter[key].length}` : name}
        options={options}
        chosen={filter[key]}
        onToggle={(id, isChosen) => setFilter({ ...filter, [key]: toggled(filter[key], id, isChosen) })}
      />
    );

  return (
    <div className="toolbar">
      <label className="search">
        <Search aria-hidden />
        <input
          ref={search}
          type="search"
          className="input"
          aria-label="Search tasks"
          placeholder="Search tasks"
          maxLength={200}
          value={filter.text}
          onChange={(event) => setFilter({ ...filter, text: event.target.value })}
        />
      </label>
      <div className="facets" role="group" aria-label="Filters">
        {facet('assignees', 'Assignee', UserRound, actorOptions(actors))}
        {facet('labels', 'Label', Tag, labelOptions(labels))}
        {facet('priorities', 'Priority', ChevronsUp, PRIORITY_OPTIONS)}
        {facet('milestones', 'Milestone', Milestone, milestones)}
        <Button
          look="quiet"
          icon={CalendarClock}
          className={filter.overdue ? 'active' : ''}
          aria-pressed={filter.overdue}
          onClick={() => setFilter({ ...filter, overdue: !filter.overdue })}
        >
          Overdue
        </Button>
        {isFiltering(filter) && (
          <>
            <Button look="quiet" icon={X} onClick={() => setFilter(NO_FILTER)}>
              Clear
            </Button>
            <small role="status">
              {shown} of {total}
            </small>
          </>
        )}
      </div>
      <Bin />
      <ProjectSettings />
    </div>
  );
}
