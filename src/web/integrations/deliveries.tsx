import { RotateCw } from 'lucide-react';
import { useState } from 'react';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useWorkspace } from '../live/workspace';
import { DataTable } from '../ui/data-table';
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
  dates: Dates;
}

export function Deliveries({ webhooks, id, dates }: DeliveriesProps) {
  const { guild, projects } = useWorkspace();
  const [after, setAfter] = useState<string | null>(null);
  const reading = useRead(DELIVERIES, { guildId: guild.id, id: id ?? '', ofAll: !id, after }, useTicks(2000));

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
            <DataTable
              label="Attempts"
              className="deliveries"
              headings={['When', 'Change', 'Outcome', 'Answer', 'Again']}
            >
              {nodes.map((delivery) => {
                const webhook = webhooks.find((each) => each.id === delivery.webhookId);
                const logged = projects.get(delivery.projectId ?? '')?.name ?? 'the workspace';
                const [outcome, tone] = OUTCOMES[delivery.outcome];
                return (
                  <tr key={delivery.id}>
                    <td>{dates.full(delivery.at)}</td>
                    <td>
                      {delivery.type}
                      {!id && (
                        <small className="clip">{webhook ? shortUrl(webhook.url) : `Log of ${logged}`}</small>
                      )}
                    </td>
                    <td>
                      <span className={`chip ${tone}`}>{outcome}</span>
                      {delivery.attempt > 1 && <small>Attempt {delivery.attempt}</small>}
                    </td>
                    <td>
                      {[delivery.statusCode, delivery.error].filter(Boolean).join(' · ')}
                      <small>{delivery.durationMs} ms</small>
                    </td>
                    <td>
                      {webhook?.creatorId === guild.me.id && (
                        <ActionButton look="quiet" icon={RotateCw} action={() => retry(delivery.id)}>
                          {delivery.outcome === 'DELIVERED' ? 'Resend' : 'Retry'}
                        </ActionButton>
                      )}
                    </td>
                  </tr>
                );
              })}
            </DataTable>
            <Pager {...{ after, setAfter, pageInfo }} />
          </>
        );
      }}
    </Loaded>
  );
}
