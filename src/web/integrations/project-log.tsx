import { graphql } from '../../client/graphql';
import { Section } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import type { Dates } from '../ui/dates';
import { Field, Form, type FormValues } from '../ui/form';
import { Loaded } from '../ui/states';
import { toast } from '../ui/toasts';
import { Deliveries } from './deliveries';
import { LoggingSecret } from './logging-secret';
import type { Webhook } from './webhook-operations';

const ADDRESS = graphql(`
  query ProjectLog($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      project(id: $id) {
        loggingWebhookUrl
      }
    }
  }
`);

const SET_ADDRESS = graphql(`
  mutation SetProjectLog($guildId: ID!, $id: ID!, $input: ProjectUpdateInput!) {
    projectUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

interface ProjectLogProps {
  guildId: string;
  project: { id: string; name: string };
  webhooks: Webhook[];
  dates: Dates;
}

/** A project's own logging webhook. */
export function ProjectLog({ guildId, project: { id, name }, webhooks, dates }: ProjectLogProps) {
  const revision = useChangeCount(({ type }) => type === 'project.updated');
  const reading = useRead(ADDRESS, { guildId, id }, revision);

  async function save({ optional, onlyChanged }: FormValues) {
    const input = onlyChanged({ loggingWebhookUrl: optional('loggingWebhookUrl') ?? null });
    await write(SET_ADDRESS, { guildId, id, input }, { repeatable: true });
    await reading.reload();
    toast(input.loggingWebhookUrl === null ? 'The address is removed.' : 'The address is saved.');
  }

  return (
    <>
      <Section title={`The log of ${name}`} lead="The project’s changes are posted to this address, signed.">
        <Loaded of={reading}>
          {({ guild }) => (
            <Form submit="Save address" onSubmit={save}>
              <Field
                label="Logging webhook"
                name="loggingWebhookUrl"
                inputMode="url"
                placeholder="https://"
                autoComplete="off"
                maxLength={2000}
                defaultValue={guild?.project?.loggingWebhookUrl ?? ''}
                hint="Leave it empty to post nothing. The workspace’s settings say which changes are posted."
              />
              <LoggingSecret guildId={guildId} projectId={id} />
            </Form>
          )}
        </Loaded>
      </Section>
      <Section title="Deliveries" lead="The last 7 days’ attempts for this project, newest first.">
        <Deliveries projectId={id} {...{ webhooks, dates }} />
      </Section>
    </>
  );
}
