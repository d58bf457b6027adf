import { AlarmClock, OctagonAlert, TriangleAlert } from 'lucide-react';
import { graphql, type ResultOf } from '../../client/graphql';
import { Row, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { toastFailure } from '../live/toast-failure';
import { Menu } from '../ui/menu';
import { toast } from '../ui/toasts';
import { ActionButton } from './action-button';

export const HEALTH_ITEM = graphql(`
  fragment HealthRow on HealthItem {
    id
    title
    severity
    state
    affectedCount
    recommendedFix
    firstSeenAt
    snoozedUntil
  }
`);

const ACKNOWLEDGE = graphql(`
  mutation AcknowledgeHealthItem($guildId: ID!, $id: ID!) {
    healthItemAcknowledge(guildId: $guildId, id: $id) {
      id
    }
  }
`);

const SNOOZE = graphql(`
  mutation SnoozeHealthItem($guildId: ID!, $id: ID!, $input: HealthSnoozeInput) {
    healthItemSnooze(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

const REACTIVATE = graphql(`
  mutation ReactivateHealthItem($guildId: ID!, $id: ID!) {
    healthItemReactivate(guildId: $guildId, id: $id) {
      id
    }
  }
`);

const SNOOZE_DAYS = { 'For a day': 1, 'For a week': 7, 'For 30 days': 30 };

interface HealthItemProps extends Pick<WorkspaceProps, 'guild' | 'dates'> {
  item: ResultOf<typeof HEALTH_ITEM>;
  reload: () => Promise<void>;
}

export function HealthItem({ guild, dates, item, reload }: HealthItemProps) {
  const ref = { guildId: guild.id, id: item.id };
  const reactivate = () => write(REACTIVATE, ref).finally(reload);
  async function setAside(saving: Promise<unknown>, done: string) {
    await saving.finally(reload);
    toast(done, { undo: () => void reactivate().catch(toastFailure) });
  }
  const snoozes = Object.entries(SNOOZE_DAYS).map(([name, days]) => ({
    name,
    onAction: () =>
      void setAside(
        write(SNOOZE, { ...ref, input: { hours: 24 * days } }),
        `Snoozed ${name.toLowerCase()}.`,
      ).catch(toastFailure),
  }));

  const [Icon, severity] =
    item.severity === 'CRITICAL' ? [OctagonAlert, 'Critical'] : [TriangleAlert, 'Warning'];
  const state = item.snoozedUntil
    ? `Snoozed until ${dates.full(item.snoozedUntil)}`
    : 'Acknowledged until it is resolved';
  const isActive = item.state === 'ACTIVE';
  return (
    <Row
      mark={<Icon role="img" aria-label={severity} data-severity={isActive ? item.severity : undefined} />}
      name={item.title}
      facts={[
        isActive ? item.recommendedFix.replace(/\.$/, '') : state,
        item.affectedCount > 1 && `${item.affectedCount} affected`,
        `since ${dates.day(item.firstSeenAt)}`,
      ]}
    >
      {guild.myPermissions.includes('MANAGE_SETTINGS') &&
        (isActive ? (
          <div className="row">
            <Menu look="plain" icon={AlarmClock} face="Snooze" aria-label="Snooze" items={snoozes} />
            <ActionButton
              action={() => setAside(write(ACKNOWLEDGE, ref), 'Acknowledged until it is resolved.')}
            >
              Acknowledge
            </ActionButton>
          </div>
        ) : (
          <ActionButton action={reactivate}>Reactivate</ActionButton>
        ))}
    </Row>
  );
}
