import '../work.css';
import { Layers, SearchX } from 'lucide-react';
import { Link, useParams } from 'wouter';
import { useDirectory } from '../../live/directory';
import { placeHref } from '../../shell/addresses';
import { useHeading } from '../../shell/frame';
import { Empty, Loaded } from '../../ui/states';
import { OpenView } from './open-view';
import { useViews, type View } from './saved-views';
import { ViewActions } from './view-actions';
import { iconOf } from './view-entries';

function AllViews({ views }: { views: View[] }) {
  const { workspace, guild, names } = useDirectory();
  if (views.length === 0)
    return (
      <Empty icon={Layers} title="No views yet">
        <p>
          A view keeps a filter, a grouping and an order. Set them on a board or a list, then choose “Save as
          a view”.
        </p>
        <Link className="button plain" href={placeHref(guild.id, 'tasks')}>
          Go to all tasks
        </Link>
      </Empty>
    );
  return (
    <ul className="entries" aria-label="Views">
      {views.map((view) => {
        const Icon = iconOf(view);
        return (
          <li key={view.id}>
            <Icon aria-hidden />
            <Link className="grow" href={placeHref(guild.id, 'views', view.id)}>
              <strong className="clip">{view.name}</strong>
              <small className="clip">
                {view.projectId
                  ? (workspace.projects.get(view.projectId)?.name ?? 'A project out of sight')
                  : 'All projects'}{' '}
                · {view.shared ? `Shared by ${names.get(view.creatorId) ?? 'a former member'}` : 'Only you'}
              </small>
            </Link>
            <ViewActions view={view} />
          </li>
        );
      })}
    </ul>
  );
}

function Views({ id }: { id?: string }) {
  const { workspace } = useDirectory();
  const reading = useViews();
  const view = reading.data?.find((each) => each.id === id);
  const project = workspace.projects.get(view?.projectId ?? '');
  useHeading(view?.name ?? 'Views', view?.id ?? 'views');

  return (
    <Loaded of={reading}>
      {(views) => {
        if (!id) return <AllViews views={views} />;
        if (view && (project || !view.projectId)) return <OpenView {...{ view, project }} />;
        return (
          <Empty
            icon={SearchX}
            title={
              view
                ? 'This view’s project is in the bin, or you may not see it'
                : 'This view was deleted, or is not shared with you'
            }
          />
        );
      }}
    </Loaded>
  );
}

export default function ViewsPage() {
  const { id } = useParams<{ id?: string }>();
  // Read afresh for each, since one that was just saved is not in the list that is at hand.
  return <Views key={id} id={id} />;
}
