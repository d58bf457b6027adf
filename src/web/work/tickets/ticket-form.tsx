import { useLocation } from 'wouter';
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
import { type Merged, useMerged } from './use-merged';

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

interface TicketFieldsProps {
  ticket?: Ticket;
  title?: Merged;
  details?: Merged;
}

const TicketFields = ({ ticket, title, details }: TicketFieldsProps) => (
  <>
    <Field
      name="title"
      label="Title"
      required
      dir="auto"
      defaultValue={ticket?.title ?? ''}
      onChange={title?.onChange}
    />
    {title?.theirs !== undefined && <Field label="Their title" dir="auto" readOnly value={title.theirs} />}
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
      onChange={details?.onChange}
    />
    {details?.theirs !== undefined && <TextField label="Their version" readOnly value={details.theirs} />}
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

/** Sends only what was changed, and merges the title and the details with what someone else has saved since typing began. */
export function EditTicket({ ticket, reload }: { ticket: Ticket; reload: () => Promise<void> }) {
  const guildId = useWorkspace().guild.id;
  const { id } = ticket;
  const title = useMerged(`ticket ${id} title base`, ticket.title);
  const details = useMerged(`ticket ${id} base`, ticket.description ?? '');

  async function saveMerged(changed: Partial<ReturnType<typeof inputOf>>, tries = 3): Promise<unknown> {
    const latest = (await readTicket(guildId, id)) ?? ticket;
    const merged = {
      ...(changed.title !== undefined && {
        title: title.merge(changed.title, latest.title),
        expectedTitle: latest.title,
      }),
      ...(changed.description !== undefined && {
        description: details.merge(changed.description ?? '', latest.description ?? ''),
        expectedDescription: latest.description,
      }),
    };
    if (Object.values<unknown>(merged).includes(undefined))
      throw new Error(`${CONFLICT} Saving again replaces their version with yours.`);
    return write(UPDATE_TICKET, { guildId, id, input: { ...changed, ...merged } }).catch((error: unknown) => {
      if (codeOf(error) !== 'VERSION_CONFLICT' || tries === 1) throw error;
      return saveMerged(changed, tries - 1);
    });
  }

  async function save(values: FormValues, form: HTMLFormElement) {
    await saveMerged(values.onlyChanged(inputOf(values)));
    await reload();
    const typed = new FormData(form);
    title.saved(values.text('title'), typed.get('title'));
    details.saved(values.text('description'), typed.get('description'));
    toast('The ticket is saved.');
  }

  return (
    <Form submit="Save" draft={`ticket ${id}`} onSubmit={save}>
      <TicketFields {...{ ticket, title, details }} />
    </Form>
  );
}

/** What was typed into a ticket that can no longer be reached, to be copied. */
export function UnsavedDetails({ id }: { id: string }) {
  const [typed] = useDraft<{ description?: string }>(`ticket ${id}`);
  return typed?.description && <TextField label="Your unsaved details" readOnly value={typed.description} />;
}
