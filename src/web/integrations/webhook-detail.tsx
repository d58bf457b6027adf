import { Send } from 'lucide-react';
import { useLocation } from 'wouter';
import { Section, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { ActionButton } from './action-button';
import { Deliveries } from './deliveries';
import { NewSecret } from './secret';
import { SIGNING, useWebhookReach, WebhookForm } from './webhook-form';
import { DELETE, ROTATE, shortUrl, TEST, type Webhook } from './webhook-operations';
import { WebhookSummary } from './webhook-summary';

interface WebhookDetailProps extends Pick<WorkspaceProps, 'guild' | 'dates'> {
  webhook: Webhook;
  reload: () => Promise<void>;
}

export function WebhookDetail({ guild, dates, webhook, reload }: WebhookDetailProps) {
  const [list, navigate] = useLocation();
  const reach = useWebhookReach();
  const ref = { guildId: guild.id, id: webhook.id };
  const isOwn = webhook.creatorId === guild.me.id;
  const mayEdit =
    reach.everything ||
    (webhook.projectId ? reach.projects.some(({ id }) => id === webhook.projectId) : reach.bookings);

  async function test() {
    await write(TEST, ref);
    toast('A test is queued. Its outcome shows under Deliveries.');
  }
  async function remove() {
    await write(DELETE, ref);
    navigate(list, { replace: true });
    await reload();
  }

  return (
    <>
      <Section title="Webhook" lead={isOwn ? undefined : 'Only its maker can change or test it.'}>
        <ul className="list">
          <li>
            <WebhookSummary webhook={webhook}>{shortUrl(webhook.url)}</WebhookSummary>
          </li>
          <li>
            {isOwn && (
              <ActionButton icon={Send} action={test}>
                Send a test
              </ActionButton>
            )}
            {isOwn && mayEdit && (
              <DialogButton label="Edit" title="Edit the webhook">
                {(close) => <WebhookForm guildId={guild.id} {...{ webhook, reload, close }} />}
              </DialogButton>
            )}
            {isOwn && (
              <DialogButton label="New secret">
                {(close) => (
                  <NewSecret
                    {...SIGNING}
                    submit="Replace the secret"
                    warning="The present secret signs too for a day, so that you can change over without a gap."
                    make={async () => (await write(ROTATE, ref)).webhookRotate.secret}
                    close={close}
                  />
                )}
              </DialogButton>
            )}
            <ConfirmButton
              label="Delete"
              title="Delete this webhook?"
              confirm="Delete webhook"
              onConfirm={remove}
            >
              Nothing more is sent to {shortUrl(webhook.url)}, not even what is waiting.
            </ConfirmButton>
          </li>
        </ul>
        {webhook.stopped ? (
          <Notice>
            Its receiver said that it is gone, so nothing is sent. A test or an edit resumes it.
          </Notice>
        ) : (
          webhook.failingSince && (
            <Notice>
              Every attempt since {dates.full(webhook.failingSince)} has failed. Each message is tried for a
              day.
            </Notice>
          )
        )}
      </Section>
      <Section title="Deliveries" lead="Each attempt of the last 7 days, newest first.">
        <Deliveries webhooks={[webhook]} id={webhook.id} dates={dates} />
      </Section>
    </>
  );
}
