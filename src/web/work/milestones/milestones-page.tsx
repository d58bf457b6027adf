import '../work.css';
import './milestones.css';
import { Milestone as MilestoneIcon, Pencil, Plus, Trash2 } from 'lucide-react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../../../client/graphql';
import { write } from '../../api/client';
import { setInAddress } from '../../board/listing';
import { type Directory, useDirectory } from '../../live/directory';
import { useChangeCount } from '../../live/workspace';
import { projectHref } from '../../shell/addresses';
import { useHeading } from '../../shell/frame';
import { useQueryParam } from '../../shell/use-query-param';
import { counted } from '../../ui/counted';
import { ConfirmButton, DialogButton } from '../../ui/dialog';
import { Empty, Loaded } from '../../ui/states';
import { dayOf, todayIn } from '../days';
import { Tabs } from '../tabs';
import { usePages } from '../use-pages';
import { MilestoneForm } from './milestone-form';

const PROGRESS = graphql(`
  query MilestoneProgress($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      list: milestones(first: 100, after: $after) {
        nodes {
          id
          name
          projectId
          dueDate
          taskCount
          doneCount
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteMilestone($guildId: ID!, $id: ID!) {
    milestoneDelete(guildId: $guildId, id: $id)
  }
`);

type Progress = NonNullable<ResultOf<typeof PROGRESS>['guild']>['list']['nodes'][number];

const TABS = [
  { id: undefined, name: 'Open' },
  { id: 'reached', name: 'Reached' },
];

const isReached = ({ taskCount, doneCount }: Progress) => taskCount > 0 && doneCount === taskCount;

function Standing({ milestone, directory: { dates } }: { milestone: Progress; directory: Directory }) {
  const days = dayOf(milestone.dueDate, dates) - todayIn(dates);
  if (isReached(milestone)) return <span className="chip success">Reached</span>;
  if (days < 0) return <span className="chip danger">{counted(-days, 'day')} late</span>;
  return (
    <span className={days <= 7 ? 'chip warning' : 'chip'}>
      {days === 0 ? 'Due today' : `${counted(days, 'day')} left`}
    </span>
  );
}

function Entry({ milestone, directory }: { milestone: Progress; directory: Directory }) {
  const { workspace, guild, dates } = directory;
  const { id, name, projectId, dueDate, taskCount, doneCount } = milestone;
  const project = workspace.projects.get(projectId);
  return (
    <li className="milestone">
      <MilestoneIcon aria-hidden />
      <Link className="grow" href={`${projectHref(guild.id, projectId)}?layout=list&milestones=${id}`}>
        <strong className="clip">{name}</strong>
        <small className="clip">
          {project?.name} · {dates.full(dueDate)}
        </small>
      </Link>
      <div className="row milestone-progress">
        <Standing {...{ milestone, directory }} />
        <progress aria-label={`Progress of ${name}`} value={doneCount} max={taskCount || 1} />
        <small>{taskCount > 0 ? `${doneCount} of ${taskCount} done` : 'No tasks'}</small>
      </div>
      {project?.myPermissions.includes('MANAGE_MILESTONES') && (
        <>
          <DialogButton iconOnly icon={Pencil} label={`Edit ${name}`}>
            {(close) => <MilestoneForm {...{ milestone, close }} />}
          </DialogButton>
          <ConfirmButton
            iconOnly
            icon={Trash2}
            label={`Delete ${name}`}
            confirm="Delete"
            onConfirm={() => write(DELETE, { guildId: guild.id, id })}
          >
            Its tasks stay, without a milestone. This cannot be undone.
          </ConfirmButton>
        </>
      )}
    </li>
  );
}

export default function MilestonesPage() {
  const directory = useDirectory();
  const revision = useChangeCount(({ type }) => /^(milestone|task|project)\./.test(type));
  const reading = usePages(PROGRESS, { guildId: directory.guild.id }, revision, Infinity);
  const showsReached = useQueryParam('tab') === 'reached';
  useHeading('Milestones', 'milestones');

  const shown = (reading.data ?? [])
    .filter((milestone) => isReached(milestone) === showsReached)
    .sort((a, b) => a.dueDate.localeCompare(b.dueDate) * (showsReached ? -1 : 1));
  return (
    <>
      <div className="page-bar">
        <Tabs
          label="Which"
          tabs={TABS}
          current={showsReached ? 'reached' : undefined}
          onChoose={(tab) => setInAddress({ tab })}
        />
        {directory.projectsWith('MANAGE_MILESTONES').length > 0 && (
          <DialogButton look="primary" icon={Plus} label="New milestone">
            {(close) => <MilestoneForm close={close} />}
          </DialogButton>
        )}
      </div>
      <Loaded of={reading}>
        {() =>
          shown.length === 0 ? (
            <Empty
              icon={MilestoneIcon}
              title={showsReached ? 'None has been reached yet' : 'No open milestones'}
            >
              <p>A milestone is a dated goal in a project. It is reached when all its tasks are done.</p>
            </Empty>
          ) : (
            <ul className="entries" aria-label="Milestones">
              {shown.map((milestone) => (
                <Entry key={milestone.id} {...{ milestone, directory }} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}
