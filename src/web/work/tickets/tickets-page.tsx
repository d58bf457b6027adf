import { Lock, Plus, Ticket } from 'lucide-react';
import { Link, useLocation, useParams } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { graphql } from '../../../client/graphql';
import { setInAddress } from '../../board/listing';
import { type Directory, useDirectory } from '../../live/directory';
import { useChangeCount } from '../../live/workspace';
import { placeHref } from '../../shell/addresses';
import { useHeading } from '../../shell/frame';
import { Button } from '../../ui/button';
import { Choice } from '../../ui/choice';
import { DialogButton } from '../../ui/dialog';
import { Empty, Loaded } from '../../ui/states';
import { Tabs } from '../tabs';
import { usePages } from '../use-pages';
import { STATUSES } from './statuses';
import { NewTicket, UnsavedDetails } from './ticket-form';
import { TicketPanel } from './ticket-panel';

const TICKETS = graphql(`
  query Tickets($guildId: ID!, $projectId: ID, $status: TicketStatus, $after: String) {
    guild(id: $guildId) {
      list: tickets(projectId: $projectId, status: $status, first: 100, after: $after) {
        nodes {
          id
          projectId
          title
          reporterEmail
          createdAt
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

function Queue({ directory: { workspace, guild, dates, projectsWith } }: { directory: Directory }) {
  const { id } = useParams<{ id?: string }>();
  const [, navigate] = useLocation();
  const search = useSearch();
  const query = new URLSearchParams(search);
  const projects = projectsWith('MANAGE_TICKETS');
  const status = STATUSES.find((each) => each.id.toLowerCase() === query.get('status')) ?? STATUSES[0];
  const projectId = projects.find((each) => each.id === query.get('in'))?.id;
  const revision = useChangeCount(({ type }) => /^(ticket|project)\./.test(type));
  const reading = usePages(TICKETS, { guildId: guild.id, projectId, status: status.id }, revision);
  const hrefOf = (ticketId?: string) => placeHref(guild.id, 'tickets', ticketId) + search;

  return (
    <div className="beside-panel">
      <div className="page-bar">
        <Tabs
          label="Which"
          tabs={STATUSES}
          current={status.id}
          onChoose={(chosen) => setInAddress({ status: chosen.toLowerCase() })}
        />
        {projects.length > 1 && (
          <Choice
            label="In project"
            value={projectId ?? ''}
            options={[{ id: '', name: 'All projects' }, ...projects]}
            onChoose={(chosen) => setInAddress({ in: chosen || undefined })}
          />
        )}
        <DialogButton look="primary" icon={Plus} label="New ticket">
          {(close) => <NewTicket close={close} />}
        </DialogButton>
      </div>
      <Loaded of={reading}>
        {(tickets) =>
          tickets.length === 0 ? (
            <Empty icon={Ticket} title={`No ${status.name.toLowerCase()} tickets`}>
              <p>
                A ticket is a request from outside the team. Only those who manage a project’s tickets see it.
              </p>
            </Empty>
          ) : (
            <ul className="entries" aria-label="Tickets">
              {tickets.map((ticket) => (
                <li key={ticket.id}>
                  <status.icon aria-hidden />
                  <Link
                    className="grow"
                    href={hrefOf(ticket.id)}
                    aria-current={ticket.id === id || undefined}
                  >
                    <strong className="clip">{ticket.title}</strong>
                    <small className="clip">
                      {[workspace.projects.get(ticket.projectId)?.name, ticket.reporterEmail]
                        .filter(Boolean)
                        .join(' · ')}
                    </small>
                  </Link>
                  <small>{dates.day(ticket.createdAt)}</small>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {reading.hasMore && <Button onClick={reading.showMore}>Show newer</Button>}
      {id && <TicketPanel key={id} id={id} close={() => navigate(hrefOf())} />}
    </div>
  );
}

export default function TicketsPage() {
  const directory = useDirectory();
  const { id } = useParams<{ id?: string }>();
  useHeading('Tickets', 'tickets');
  if (directory.projectsWith('MANAGE_TICKETS').length > 0) return <Queue directory={directory} />;
  return (
    <Empty icon={Lock} title="You may not see tickets">
      <p>An admin can give you the permission to manage a project’s tickets.</p>
      {id && <UnsavedDetails id={id} />}
    </Empty>
  );
}
