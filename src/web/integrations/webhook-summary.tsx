import type { ReactNode } from 'react';
import { useRecords } from '../live/workspace';
import type { Webhook } from './webhook-operations';

/** The start of a webhook's row: what it is sent, whose it is, and how it is doing. */
export function WebhookSummary({ webhook, children }: { webhook: Webhook; children: ReactNode }) {
  const { eventTypes, projectId, creatorId, stopped, failingSince } = webhook;
  const project = useRecords('projects').find(({ id }) => id === projectId);
  const maker = useRecords('members').find(({ id }) => id === creatorId);
  const facts = [
    eventTypes.join(', ') || 'Every change',
    projectId && `in ${project?.name ?? 'a project in the bin'}`,
    maker && `made by ${maker.name}`,
  ];
  const [state, tone] = stopped
    ? ['Stopped', 'danger']
    : failingSince
      ? ['Failing', 'warning']
      : ['Active', 'success'];
  return (
    <>
      <div className="grow">
        <strong>{children}</strong>
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </div>
      <span className={`chip ${tone}`}>{state}</span>
    </>
  );
}
