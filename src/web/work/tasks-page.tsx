import { PLAIN_LIST, useListing } from '../board/listing';
import { TaskOverlay, useTaskOverPage } from '../board/task-overlay';
import { useHeading } from '../shell/frame';
import TaskList from './list/task-list';
import { SaveView } from './views/save-view';

export default function TasksPage() {
  const { listing, change } = useListing(PLAIN_LIST);
  const open = useTaskOverPage();
  useHeading('All tasks', 'tasks');
  return (
    <>
      <TaskList {...{ listing, change }} openId={open?.id} actions={<SaveView listing={listing} />} />
      <TaskOverlay open={open} />
    </>
  );
}
