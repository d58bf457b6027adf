import { Ellipsis, Rows3, SquareKanban } from 'lucide-react';
import { useWorkspace } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import { Entry } from '../../shell/sidebar-entry';
import { useViews, type View } from './saved-views';

/** The page of views lists the others. */
const MOST_LISTED = 12;

export const iconOf = ({ layout, projectId }: View) =>
  layout === 'BOARD' && projectId ? SquareKanban : Rows3;

export function ViewEntries({ current }: { current?: string }) {
  const guildId = useWorkspace().guild.id;
  const views = useViews().data ?? [];
  const unlisted = views.length - MOST_LISTED;
  return (
    <div className="view-entries">
      {views.slice(0, MOST_LISTED).map((view) => (
        <Entry
          key={view.id}
          href={placeHref(guildId, 'views', view.id)}
          name={view.name}
          icon={iconOf(view)}
          isCurrent={view.id === current}
        />
      ))}
      {unlisted > 0 && (
        <Entry
          href={placeHref(guildId, 'views')}
          name={`${unlisted} more`}
          icon={Ellipsis}
          isCurrent={false}
        />
      )}
    </div>
  );
}
