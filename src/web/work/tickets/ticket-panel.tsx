import { SearchX, Trash2 } from 'lucide-react';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { useRead } from '../../api/use-read';
import { AttachedFiles } from '../../board/panel/attachments';
import { Panel } from '../../board/panel/panel';
import { useDirectory } from '../../live/directory';
import { toastFailure } from '../../live/toast-failure';
import { useChangeCount } from '../../live/workspace';
import { ConfirmButton } from '../../ui/dialog';
import { Empty, Loaded } from '../../ui/states';
import { Tabs } from '../tabs';
import { STATUSES } from './statuses';
import { TICKET, UPDATE_TICKET } from './ticket';
import { EditTicket, UnsavedDetails } from './ticket-form';

const DELETE = graphql(`
  mutation DeleteTicket($guildId: ID!, $id: ID!) {
    ticketDelete(guildId: $guildId, id: $id)
  }
`);

const DELETE_FILE = graphql(`
  mutation DeleteTicketAttachment($guildId: ID!, $ticketId: ID!, $id: ID!) {
    ticketAttachmentDelete(guildId: $guildId, ticketId: $ticketId, id: $id)
  }
`);

export function TicketPanel({ id, close }: { id: string; close: () => void }) {
  const { workspace, guild, dates } = useDirectory();
  const guildId = guild.id;
  const revision = useChangeCount(
    ({ type, entityId }) => entityId === id || type.startsWith('ticket_attachment.'),
  );
  const reading = useRead(TICKET, { guildId, id }, revision);
  const { reload } = reading;
  const ticket = reading.data?.guild?.ticket;
  const project = workspace.projects.get(ticket?.projectId ?? '');

  return (
    <Panel
      label="Ticket"
      heading={project ? `${project.name} · Ticket` : 'Ticket'}
      onClose={close}
      actions={
        ticket && (
          <ConfirmButton
            iconOnly
            icon={Trash2}
            label="Delete the ticket"
            confirm="Delete"
            onConfirm={() => write(DELETE, { guildId, id }).then(close)}
          >
            Its files go with it. This cannot be undone.
          </ConfirmButton>
        )
      }
    >
      <Loaded of={reading}>
        {() =>
          ticket ? (
            <>
              <div className="stack panel-form">
                <Tabs
                  label="Status"
                  tabs={STATUSES}
                  current={ticket.status}
                  onChoose={(status) =>
                    void write(UPDATE_TICKET, { guildId, id, input: { status } }).then(reload, toastFailure)
                  }
                />
                <EditTicket {...{ ticket, reload }} />
              </div>
              <AttachedFiles
                of="tickets"
                ownerId={id}
                files={ticket.attachments}
                mayEdit
                reload={reload}
                remove={(fileId) => write(DELETE_FILE, { guildId, ticketId: id, id: fileId })}
              />
              <small>
                Entered {dates.full(ticket.createdAt)}
                {ticket.creatorName && ` by ${ticket.creatorName}`}
              </small>
            </>
          ) : (
            <Empty icon={SearchX} title="This ticket was deleted, or you may not see it">
              <UnsavedDetails id={id} />
            </Empty>
          )
        }
      </Loaded>
    </Panel>
  );
}
