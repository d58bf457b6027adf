import { useState } from 'react';
import { useLocation } from 'wouter';
import { mergeText } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { codeOf } from '../../api/failures';
import { ProjectField } from '../../board/project-field';
import { useDirectory } from '../../live/directory';
import { CONFLICT } from '../../live/hand-back';
import { useWorkspace } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import { useDraft } from '../../ui/drafts';
import { Field, Form, type FormValues, TextField } from '../../ui/form';
import { toast } from '../../ui/toasts';
import { readTicket, type Ticket, UPDATE_TICKET } from './ticket';

const CREATE = graphql(`
  mutation CreateTicket($guildId: ID!, $projectId: ID!, $input: TicketCreateInput!) {
    ticketCreate(guildId: $guildId, projectId: $projectId, input: $input) {
      id
    }
  }
`);

const inputOf = (values: FormValues) => ({
  title: values.text('title'),
  reporterEmail: values.optional('reporterEmail') ?? null,
  description: values.optional('description') ?? null,
});

const TicketFields = ({ ticket, onDescribe }: { ticket?: Ticket; onDescribe?: (text: string) => void }) => (
  <>
    <Field name="title" label="Title" required dir="auto" defaultValue={ticket?.title ?? ''} />
    <Field
      name="reporterEmail"
      label="Reporter’s address"
      type="email"
      defaultValue={ticket?.reporterEmail ?? ''}
    />
    <TextField
      name="description"
      label="Details"
      defaultValue={ticket?.description ?? ''}
      onChange={({ target }) => onDescribe?.(target.value)}
    />
  </>
);

export function NewTicket({ close }: { close: () => void }) {
  const { guild, projectsWith } = useDirectory();
  const [, navigate] = useLocation();

  async function add(values: FormValues) {
    const { ticketCreate } = await write(CREATE, {
      guildId: guild.id,
      projectId: values.text('projectId'),
      input: inputOf(values),
    });
    close();
    navigate(placeHref(guild.id, 'tickets', ticketCreate.id));
  }

  return (
    <Form submit="Add ticket" draft={`new ticket ${guild.id}`} onSubmit={add} onCancel={close}>
      <TicketFields />
      <ProjectField projects={projectsWith('MANAGE_TICKETS')} />
    </Form>
  );
}

/** Sends only what was changed, and merges the details with what someone else has saved since typing began. */
export function EditTicket({ ticket, reload }: { ticket: Ticket; reload: () => Promise<void> }) {
  const guildId = useWorkspace().guild.id;
  const { id } = ticket;
  const stored = ticket.description ?? '';
  const [base, setBase] = useDraft<string>(`ticket ${id} base`);
  const [theirs, setTheirs] = useState<string>();

  async function saveMerged(input: Partial<ReturnType<typeof inputOf>>, tries = 3): Promise<unknown> {
    const latest = (await readTicket(guildId, id))?.description ?? '';
    const description = mergeText(base ?? stored, input.description ?? '', latest);
    if (description === undefined) {
      setBase(latest);
      setTheirs(latest);
      throw new Error(`${CONFLICT} Saving again replaces their version with yours.`);
    }
    const merged = { ...input, description, expectedDescription: latest };
    return write(UPDATE_TICKET, { guildId, id, input: merged }).catch((error: unknown) => {
      if (codeOf(error) !== 'VERSION_CONFLICT' || tries === 1) throw error;
      return saveMerged(input, tries - 1);
    });
  }

  async function save(values: FormValues, form: HTMLFormElement) {
    const input = values.onlyChanged(inputOf(values));
    await (values.changed('description') ? saveMerged(input) : write(UPDATE_TICKET, { guildId, id, input }));
    await reload();
    // What was typed meanwhile is an edit of what was sent, which lacks the lines that were merged in.
    const sent = values.text('description');
    setBase(new FormData(form).get('description') === sent ? undefined : sent);
    setTheirs(undefined);
    toast('The ticket is saved.');
  }

  return (
    <Form submit="Save" draft={`ticket ${id}`} onSubmit={save}>
      <TicketFields
        ticket={ticket}
        onDescribe={(text) => setBase(text === stored ? undefined : (base ?? stored))}
      />
      {theirs !== undefined && <TextField label="Their version" readOnly value={theirs} />}
    </Form>
  );
}

/** What was typed into a ticket that can no longer be reached, to be copied. */
export function UnsavedDetails({ id }: { id: string }) {
  const [typed] = useDraft<{ description?: string }>(`ticket ${id}`);
  return typed?.description && <TextField label="Your unsaved details" readOnly value={typed.description} />;
}
