import { useState } from 'react';
import { write } from '../api/client';
import { useLive, useRecords, useWorkspace } from '../live/workspace';
import { Field, Form, type FormValues, SelectField, TextField } from '../ui/form';
import { Secret } from './secret';
import { TicksField } from './ticks-field';
import { CREATE, UPDATE, type Webhook } from './webhook-operations';

const KINDS = Object.entries({
  'task.*': 'Tasks',
  'comment.*': 'Comments',
  'project.*': 'Projects',
  'milestone.*': 'Milestones',
  'label.*': 'Labels',
  'ticket.*': 'Tickets',
  'document.*': 'Documents',
  'file.*': 'Files',
  'event.*': 'Events',
  'booking.*': 'Bookings',
  'member.*': 'Members',
  'health_item.*': 'Health',
}).map(([id, name]) => ({ id, name }));

export const SIGNING = {
  label: 'Signing secret',
  hint: 'Your receiver verifies each delivery with it, by any Standard Webhooks library.',
};

/** What the member may make a webhook for. */
export function useWebhookReach() {
  const workspace = useWorkspace();
  const { myPermissions } = useLive(workspace, () => workspace.guild);
  const everything = myPermissions.includes('MANAGE_SETTINGS');
  const bookings = myPermissions.includes('MANAGE_BOOKING_LINKS');
  const inSight = useRecords('projects');
  const managed = inSight.filter((project) => project.myPermissions.includes('MANAGE_PROJECTS'));
  const projects = everything ? inSight : managed;
  return { everything, bookings, projects, managed, anything: everything || bookings || projects.length > 0 };
}

interface WebhookFormProps {
  guildId: string;
  /** None for a new one. */
  webhook?: Webhook;
  reload: () => Promise<void>;
  close: () => void;
}

export function WebhookForm({ guildId, webhook, reload, close }: WebhookFormProps) {
  const reach = useWebhookReach();
  const [secret, setSecret] = useState<string>();
  const types = webhook?.eventTypes ?? [];

  async function save({ text, optional, all, changed, onlyChanged }: FormValues) {
    const eventTypes = [...all('kinds'), ...(text('types').match(/[^\s,]+/g) ?? [])];
    const fields = {
      url: text('url'),
      projectId: optional('projectId') ?? null,
      selection: optional('selection') ?? null,
    };
    if (!webhook) {
      const { webhookCreate } = await write(CREATE, { guildId, input: { ...fields, eventTypes } }).finally(
        reload,
      );
      return setSecret(webhookCreate.secret);
    }
    const input = { ...onlyChanged(fields), ...((changed('kinds') || changed('types')) && { eventTypes }) };
    await write(UPDATE, { guildId, id: webhook.id, input }).then(reload);
    close();
  }

  if (secret) return <Secret {...SIGNING} value={secret} close={close} />;
  return (
    <Form
      submit={webhook ? 'Save webhook' : 'Create webhook'}
      draft={`webhook ${webhook?.id ?? guildId}`}
      onSubmit={save}
      onCancel={close}
    >
      <Field
        label="Address"
        name="url"
        type="url"
        defaultValue={webhook?.url ?? ''}
        placeholder="https://example.com/guildhall"
        autoComplete="off"
        maxLength={2000}
        required
        data-secret
      />
      <SelectField
        label="For"
        name="projectId"
        defaultValue={webhook ? (webhook.projectId ?? '') : undefined}
      >
        {reach.everything && <option value="">The whole workspace</option>}
        {!reach.everything && reach.bookings && <option value="">No project: tick only Bookings</option>}
        {/* Without an option for it the list would show its first, and any save would move the webhook there. */}
        {webhook?.projectId && !reach.projects.some(({ id }) => id === webhook.projectId) && (
          <option value={webhook.projectId}>A project in the bin</option>
        )}
        {reach.projects.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      <TicksField
        legend="Changes to"
        hint="With none here or below, it is sent every change."
        name="kinds"
        options={KINDS}
        chosen={types}
      />
      <Field
        label="Other types of change (optional)"
        name="types"
        defaultValue={types.filter((type) => !KINDS.some(({ id }) => id === type)).join(', ')}
        placeholder="task.created, role.*"
        spellCheck={false}
      />
      <TextField
        label="Selection (optional)"
        name="selection"
        defaultValue={webhook?.selection ?? ''}
        placeholder="actorName task { number text url }"
        hint="A GraphQL selection on Change. Without one, the record’s plain fields are sent."
        maxLength={10_000}
        spellCheck={false}
      />
    </Form>
  );
}
