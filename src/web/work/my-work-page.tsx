import { type Listing, PLAIN_LIST, setInAddress, useListing } from '../board/listing';
import { TaskOverlay, useTaskOverPage } from '../board/task-overlay';
import { useWorkspace } from '../live/workspace';
import { useHeading } from '../shell/frame';
import { useQueryParam } from '../shell/use-query-param';
import TaskList from './list/task-list';
import { Tabs } from './tabs';

const UNFINISHED: Listing = {
  ...PLAIN_LIST,
  statuses: ['TODO', 'IN_PROGRESS'],
  group: 'DEADLINE',
  order: 'PRIORITY',
  direction: 'DESC',
};

export default function MyWorkPage() {
  const me = useWorkspace().guild.me.id;
  const { listing, change } = useListing(UNFINISHED);
  const open = useTaskOverPage();
  useHeading('My work', 'my-work');

  const assigned = {
    id: undefined,
    name: 'Assigned',
    scope: { assignedToMe: true },
    fields: { assignedUserIds: [me] },
  };
  const tabs = [
    assigned,
    { id: 'created', name: 'Created', scope: { creatorId: me }, fields: {} },
    { id: 'watching', name: 'Watching', scope: { watcherId: me }, fields: { watcherIds: [me] } },
  ];
  const asked = useQueryParam('tab');
  const tab = tabs.find(({ id }) => id === asked) ?? assigned;

  return (
    <>
      <div className="page-bar">
        <Tabs label="Whose" tabs={tabs} current={tab.id} onChoose={(id) => setInAddress({ tab: id })} />
      </div>
      <TaskList
        key={tab.name}
        {...{ listing, change }}
        scope={[tab.scope]}
        newFields={tab.fields}
        openId={open?.id}
      />
      <TaskOverlay open={open} />
    </>
  );
}
