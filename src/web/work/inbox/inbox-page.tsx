import './inbox.css';
import { ArrowDown, ArrowUp, CheckCheck, Inbox, Mail, Settings2 } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { useLocation, useParams } from 'wouter';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { useMuteCount } from '../../board/mute';
import { SoughtComment } from '../../board/panel/comment';
import { openOverPage, TaskOverlay } from '../../board/task-overlay';
import { useOpenTask } from '../../board/use-open-task';
import { useDirectory } from '../../live/directory';
import { toastFailure } from '../../live/toast-failure';
import { useChangeCount } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import { useCommand } from '../../shell/commands';
import { useHeading } from '../../shell/frame';
import { useQueryParam } from '../../shell/use-query-param';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog';
import { Empty, Loaded, Notice } from '../../ui/states';
import { Tabs } from '../tabs';
import { usePages } from '../use-pages';
import { destinationOf } from './destination';
import { Item } from './item';
import { INBOX, type Notification } from './notifications';
import { NotificationSettings } from './settings';
import { useInboxPulse } from './unread';

const MARK = graphql(`
  mutation MarkNotifications($guildId: ID!, $input: MarkReadInput!) {
    notificationsMarkRead(guildId: $guildId, input: $input)
  }
`);

const TABS = [
  { id: false, name: 'All' },
  { id: true, name: 'Unread' },
];

export default function InboxPage() {
  const directory = useDirectory();
  const guildId = directory.guild.id;
  const { id } = useParams<{ id?: string }>();
  const [, navigate] = useLocation();
  const isUnreadOnly = useQueryParam('unread') !== null;
  const hrefOf = (itemId?: string, unread = isUnreadOnly) =>
    placeHref(guildId, 'inbox', itemId) + (unread ? '?unread' : '');
  useHeading('Inbox', 'inbox');

  const [pulse, mutes] = [useInboxPulse(), useMuteCount()];
  const changes: number = useChangeCount(
    ({ type, entityId, task }) =>
      /^(document|event|project)\./.test(type) ||
      items.some((item) => [entityId, task?.id].includes(item.task?.id ?? '')),
  );
  const revision = useMemo(() => [pulse, changes, mutes], [pulse, changes, mutes]);
  const reading = usePages(INBOX, { guildId, unread: isUnreadOnly || null }, revision);

  // The open one keeps its place in the list of unread ones, though it has now been read.
  const [kept, setKept] = useState<Notification>();
  const listed = reading.data?.find((item) => item.id === id);
  if (listed && listed !== kept) setKept(listed);
  const opened = listed ?? (kept && kept.id === id ? { ...kept, read: true } : undefined);
  const items: Notification[] =
    opened && !listed && isUnreadOnly
      ? [...(reading.data ?? []), opened].sort((a, b) => b.at.localeCompare(a.at))
      : (reading.data ?? []);

  const mark = (ids: string[] | undefined, read: boolean) =>
    void write(MARK, { guildId, input: { ids, read } }, { repeatable: true }).then(
      reading.reload,
      toastFailure,
    );

  const onOpened = useEffectEvent(() => {
    let isOpen = true;
    if (opened && !opened.read) mark([opened.id], true);
    if (opened && !opened.task)
      void destinationOf(directory, opened).then((href) => isOpen && navigate(href, { replace: true }));
    return () => void (isOpen = false);
  });
  const openedId = opened?.id;
  useEffect(() => onOpened(), [openedId]);

  // An address may name one that is further down.
  const isSought = !!id && !opened && !!reading.data;
  const seek = useEffectEvent(() => reading.hasMore && reading.showMore());
  const count = items.length;
  useEffect(() => void (isSought && seek()), [isSought, count]);

  function step(by: 1 | -1) {
    const tasks = items.filter(({ task }) => task);
    const next = tasks[tasks.findIndex((item) => item.id === id) + by];
    if (next) navigate(hrefOf(next.id));
  }
  useCommand({ name: 'Open the next notification', icon: ArrowDown, key: 'j', run: () => step(1) });
  useCommand({ name: 'Open the previous notification', icon: ArrowUp, key: 'k', run: () => step(-1) });
  useCommand(
    {
      name: 'Mark as read or unread',
      icon: Mail,
      key: 'u',
      run: () => opened && mark([opened.id], !opened.read),
    },
    !!opened,
  );

  const linkedKey = useQueryParam('task');
  const open = useOpenTask(linkedKey ?? opened?.task?.id);
  return (
    <div className="beside-panel">
      <div className="page-bar">
        <Tabs
          label="Which"
          tabs={TABS}
          current={isUnreadOnly}
          onChoose={(unread) => navigate(hrefOf(undefined, unread))}
        />
        {(!!pulse?.unreadCount || items.some(({ read }) => !read)) && (
          <Button look="quiet" icon={CheckCheck} onClick={() => mark(undefined, true)}>
            Mark all as read
          </Button>
        )}
        <DialogButton iconOnly icon={Settings2} label="Notification settings">
          {(close) => <NotificationSettings close={close} />}
        </DialogButton>
      </div>
      {isSought && !reading.hasMore && <Notice>That notification is not in this list any more.</Notice>}
      <Loaded of={reading}>
        {() =>
          items.length === 0 ? (
            <Empty icon={Inbox} title={isUnreadOnly ? 'You have read everything' : 'Nothing has come yet'}>
              <p>Assignments, mentions, comments and reminders come here, and stay for 90 days.</p>
            </Empty>
          ) : (
            <ul className="entries" aria-label="Notifications">
              {items.map((item) => (
                <Item
                  key={item.id}
                  {...{ item, directory }}
                  href={hrefOf(item.id)}
                  isOpen={item.id === id}
                  mark={(read) => mark([item.id], read)}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
      {reading.hasMore && <Button onClick={reading.showMore}>Show older</Button>}
      <SoughtComment value={opened?.comment?.id}>
        <TaskOverlay open={open} openTask={(key) => (key ? openOverPage(key) : navigate(hrefOf()))} />
      </SoughtComment>
    </div>
  );
}
