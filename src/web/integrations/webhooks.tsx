import './integrations.css';
import { ArrowLeft, ChevronRight, Plus, Webhook as WebhookIcon } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { List, Section, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { useQueryParam } from '../shell/use-query-param';
import { Choice } from '../ui/choice';
import { DialogButton } from '../ui/dialog';
import { Empty, Loaded } from '../ui/states';
import { Deliveries } from './deliveries';
import { ProjectLog } from './project-log';
import { NewSecret } from './secret';
import { useTicks } from './use-ticks';
import { WebhookDetail } from './webhook-detail';
import { SIGNING, useWebhookReach, WebhookForm } from './webhook-form';
import { ROTATE_LOGGING, shortUrl, type Webhook, WEBHOOKS } from './webhook-operations';
import { WebhookSummary } from './webhook-summary';

interface OverviewProps extends WorkspaceProps {
  webhooks: Webhook[];
  reload: () => Promise<void>;
}

function Overview({ guild: { id: guildId }, dates, webhooks, reload }: OverviewProps) {
  const [path, navigate] = useLocation();
  const reach = useWebhookReach();
  const newWebhook = (
    <DialogButton look="primary" icon={Plus} label="New webhook">
      {(close) => <WebhookForm {...{ guildId, reload, close }} />}
    </DialogButton>
  );
  const newLoggingSecret = (
    <DialogButton label="New logging secret">
      {(close) => (
        <NewSecret
          {...SIGNING}
          shownAt="under Logging in the general settings"
          submit="Replace the secret"
          warning="This replaces the secrets of the workspace’s and the projects’ logging webhooks. The present ones sign too for a day."
          make={async () => (await write(ROTATE_LOGGING, { guildId })).webhookSecretRotate}
          close={close}
        />
      )}
    </DialogButton>
  );

  return (
    <>
      <Section
        title="Webhooks"
        lead="Each posts the changes that you choose to a program, signed, as far as its maker may see them."
        action={reach.anything && newWebhook}
      >
        <List
          empty={
            reach.anything
              ? 'There are no webhooks.'
              : 'A webhook takes the right to manage the settings, a project or booking links.'
          }
        >
          {webhooks.map((webhook) => (
            <li key={webhook.id} className="webhook-row">
              <WebhookSummary webhook={webhook}>
                <Link href={`${path}?webhook=${webhook.id}`}>{shortUrl(webhook.url)}</Link>
              </WebhookSummary>
              <ChevronRight aria-hidden className="muted" />
            </li>
          ))}
        </List>
      </Section>
      {reach.managed.length > 0 && (
        <Section
          title="Projects’ logs"
          lead="A project can post its changes to a logging webhook of its own."
          action={
            <Choice
              label="Open a project’s log"
              placeholder="Choose a project"
              options={reach.managed}
              value={null}
              onChoose={(id) => navigate(`${path}?log=${id}`)}
            />
          }
        >
          {null}
        </Section>
      )}
      {reach.everything && (
        <Section
          title="All deliveries"
          lead="The last 7 days’ attempts, with those of the logging webhooks."
          action={newLoggingSecret}
        >
          <Deliveries {...{ webhooks, dates }} />
        </Section>
      )}
    </>
  );
}

export default function Webhooks(props: WorkspaceProps) {
  const [path] = useLocation();
  const openId = useQueryParam('webhook');
  const loggedId = useQueryParam('log');
  const project = useWebhookReach().managed.find(({ id }) => id === loggedId);
  // That one has begun to fail is no change in the stream.
  const revision = useChangeCount(({ type }) => type.startsWith('webhook.')) + useTicks(4000);
  const reading = useRead(WEBHOOKS, { guildId: props.guild.id }, revision);

  return (
    <Loaded of={reading}>
      {({ guild }) => {
        const webhooks = guild?.webhooks ?? [];
        if (!openId && !loggedId) return <Overview {...props} webhooks={webhooks} reload={reading.reload} />;
        const webhook = webhooks.find(({ id }) => id === openId);
        return (
          <>
            <Link className="button quiet way-back" href={path}>
              <ArrowLeft aria-hidden /> All webhooks
            </Link>
            {webhook ? (
              <WebhookDetail key={webhook.id} {...props} webhook={webhook} reload={reading.reload} />
            ) : project ? (
              <ProjectLog
                key={project.id}
                guildId={props.guild.id}
                dates={props.dates}
                {...{ project, webhooks }}
              />
            ) : (
              <Empty icon={WebhookIcon} title="This webhook is gone, or not open to you" />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
