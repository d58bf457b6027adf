import './insights.css';
import { useLive, useRecords, useWorkspace } from '../live/workspace';
import { useHeading } from '../shell/frame';
import { byName } from '../ui/by-name';
import { Choice } from '../ui/choice';
import { datesOf } from '../ui/dates';
import { ActivityList } from './activity-list';
import { ProjectFilter } from './project-filter';
import { useCalmCount } from './use-calm-count';
import { useChoices } from './use-choices';

const KINDS = [
  { id: 'tasks', name: 'Tasks', types: ['task.*', 'attachment.created', 'attachment.deleted'] },
  { id: 'comments', name: 'Comments', types: ['comment.*'] },
  { id: 'tickets', name: 'Tickets', types: ['ticket.*'] },
  { id: 'documents', name: 'Documents', types: ['document.*', 'topic.*'] },
  { id: 'files', name: 'Files', types: ['file.created', 'file.deleted', 'folder.*'] },
  { id: 'events', name: 'Events', types: ['event.*'] },
  {
    id: 'planning',
    name: 'Projects and milestones',
    types: [
      'project.created',
      'project.updated',
      'project.deleted',
      'milestone.*',
      'label.*',
      'import.finished',
      'import.undone',
    ],
  },
  { id: 'members', name: 'Members', types: ['member.created', 'member.deleted'] },
];

const EVERYTHING = { id: '', name: 'Everything', types: KINDS.flatMap(({ types }) => types) };

export default function ActivityPage() {
  useHeading('Activity', 'activity');
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const [{ project, person, kind }, choose] = useChoices();
  const [projects, roles] = [useRecords('projects'), useRecords('roles')];
  const people = [...useRecords('members'), ...useRecords('coworkers')].sort(byName);
  const names = new Map([...people, ...roles].map(({ id, name }) => [id, name]));
  const { id: kindId, types } = KINDS.find(({ id }) => id === kind) ?? EVERYTHING;

  return (
    <div className="activity-page">
      <div className="insight-choices">
        <ProjectFilter projects={projects} chosen={project} onChoose={(id) => choose({ project: id })} />
        <Choice
          label="Person"
          options={[{ id: '', name: 'Everyone' }, ...people]}
          value={person ?? ''}
          placeholder="A former member"
          onChoose={(id) => choose({ person: id })}
        />
        <Choice
          label="Kind"
          options={[EVERYTHING, ...KINDS]}
          value={kindId}
          onChoose={(id) => choose({ kind: id })}
        />
      </div>
      <ActivityList
        key={`${project} ${person} ${kindId}`}
        filter={{ types, projectId: project, actorId: person }}
        naming={{ workspace, projects, names, dates: datesOf(guild) }}
        revision={useCalmCount(/./)}
      />
    </div>
  );
}
