import { Bell, BellOff, Mail, MailOpen } from 'lucide-react';
import { DateTime } from 'luxon';
import { Link } from 'wouter';
import { muteTask } from '../../board/mute';
import type { Directory } from '../../live/directory';
import { toastFailure } from '../../live/toast-failure';
import { IconButton } from '../../ui/button';
import { KINDS, type Notification } from './notifications';

const LONGEST_QUOTE = 300;

function ago(at: string): string | null {
  const isNew = Date.now() - Date.parse(at) < 60_000;
  return isNew ? 'now' : DateTime.fromISO(at).toRelative({ locale: 'en', style: 'narrow' });
}

interface ItemProps {
  item: Notification;
  href: string;
  isOpen: boolean;
  directory: Directory;
  mark: (read: boolean) => void;
}

export function Item({ item, href, isOpen, directory: { guild, names, dates }, mark }: ItemProps) {
  const { kind, at, read, title, actorName, comment, task } = item;
  const { icon: Icon, says } = KINDS[kind];
  const quote = comment?.text
    .slice(0, LONGEST_QUOTE)
    .replace(/<@([^>]+)>/g, (_, id: string) => `@${names.get(id) ?? 'someone'}`);
  return (
    <li className={read ? 'notification' : 'notification unread'}>
      <Icon aria-hidden />
      <Link className="grow" href={href} aria-current={isOpen || undefined}>
        <span className="clip">
          {!read && <span className="unseen">Unread: </span>}
          {task && <span className="muted">#{task.number} </span>}
          <bdi>{title}</bdi>
        </span>
        <small className="clip">
          {says(actorName ?? 'Guildhall')}
          {quote && `: ${quote}`}
        </small>
      </Link>
      <small className="wide-only" title={dates.full(at)}>
        {ago(at)}
      </small>
      <span className="row">
        {task && (
          <IconButton
            icon={task.muted ? BellOff : Bell}
            label={`${task.muted ? 'Unmute' : 'Mute'} #${task.number}`}
            onClick={() => void muteTask(guild.id, task.id, !task.muted).catch(toastFailure)}
          />
        )}
        <IconButton
          icon={read ? Mail : MailOpen}
          label={read ? 'Mark as unread' : 'Mark as read'}
          onClick={() => mark(!read)}
        />
      </span>
    </li>
  );
}
