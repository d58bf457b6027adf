import { RotateCw } from 'lucide-react';
import { useState } from 'react';
import { Row } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useWorkspace } from '../live/workspace';
import type { Dates } from '../ui/dates';
import { Pager } from '../ui/pager';
import { Loaded } from '../ui/states';
import { toast } from '../ui/toasts';
import { ActionButton } from './action-button';
import { useTicks } from './use-ticks';
import { DELIVERIES, RETRY, shortUrl, type Webhook } from './webhook-operations';

const OUTCOMES = {
  DELIVERED: ['Delivered', 'success'],
  RETRYING: ['Failed', 'warning'],
  GIVEN_UP: ['Given up', 'danger'],
  STOPPED: ['Stopped', 'danger'],
};

interface DeliveriesProps {
  webhooks: Webhook[];
  /** The one webhook to keep to. With none, the logging webhooks' are listed too. */
  id?: string;
  projectId?: string;
  dates: Dates;
}

export function Deliveries({ webhooks, id, projectId, dates }: DeliveriesProps) {
  const { guild, projects } = useWorkspace();
  const [after, setAfter] = useState<string | null>(null);
  const reading = useRead(
    DELIVERIES,
    { guildId: guild.id, id: id ?? '', ofAll: !id, projectId, after },
    useTicks(2000),
  );

  async function retry(deliveryId: string) {
    await write(RETRY, { guildId: guild.id, id: deliveryId });
    toast('The message is queued again.');
    setAfter(null);
  }

  return (
    <Loaded of={reading}>
      {(data) => {
        const { nodes = [], pageInfo } =
          data.guild?.webhook?.deliveries ?? data.guild?.webhookDeliveries ?? {};
        if (nodes.length === 0 && !after)
          return <p className="no-rows">Nothing has been sent in the last 7 days.</p>;
        return (
          <>
            <ul className="list">
              {nodes.map((delivery) => {
                const { type, at, statusCode, error, durationMs, attempt } = delivery;
                const webhook = webhooks.find((each) => each.id === delivery.webhookId);
                const logged = projects.get(delivery.projectId ?? '')?.name ?? 'the workspace';
                const [outcome, tone] = OUTCOMES[delivery.outcome];
                const facts = [
                  dates.full(at),
                  !id && `to ${webhook ? shortUrl(webhook.url) : `the log of ${logged}`}`,
                  statusCode && `HTTP ${statusCode}`,
                  error,
                  `${durationMs} ms`,
                  attempt > 1 && `attempt ${attempt}`,
                ];
                return (
                  <Row
                    key={delivery.id}
                    mark={<span className={`chip outcome ${tone}`}>{outcome}</span>}
                    name={type}
                    facts={facts}
                  >
                    {webhook?.creatorId === guild.me.id && (
                      <ActionButton look="quiet" icon={RotateCw} action={() => retry(delivery.id)}>
                        {delivery.outcome === 'DELIVERED' ? 'Resend' : 'Retry'}
                      </ActionButton>
                    )}
                  </Row>
                );
              })}
            </ul>
            <Pager {...{ after, setAfter, pageInfo }} />
          </>
        );
      }}
    </Loaded>
  );
}
