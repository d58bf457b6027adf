import '../work.css';
import { useEffect, useState } from 'react';
import { graphql } from '../../../client/graphql';
import { useWorkspace } from '../../live/workspace';

const PULSE = graphql(`
  subscription InboxPulse($guildId: ID!) {
    notifications(guildId: $guildId, first: 1) {
      unreadCount
      totalCount
      nodes {
        id
      }
    }
  }
`);

/** A new object whenever the inbox changes, and after a lost connection. */
export function useInboxPulse() {
  const workspace = useWorkspace();
  const [pulse, setPulse] = useState<{ unreadCount: number }>();
  useEffect(
    () =>
      workspace.subscribe(
        PULSE,
        { guildId: workspace.guild.id },
        ({ notifications }) => setPulse(notifications),
        () => setPulse(undefined),
      ),
    [workspace],
  );
  return pulse;
}

export function UnreadBadge() {
  const count = useInboxPulse()?.unreadCount ?? 0;
  return (
    count > 0 && (
      <span className="unread-count">
        {count > 99 ? '99+' : count}
        <span className="unseen"> unread</span>
      </span>
    )
  );
}
