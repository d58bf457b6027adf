import { graphql, mutation, query } from '../graphql';
import { PROJECT, route, RouteTable } from '../route';
import { Attachment } from '../wire/file';

const TICKETS = `${PROJECT}/tickets`;
const TICKET = `${TICKETS}/{ticketId}`;
const permission = 'MANAGE_TICKETS';

const Ticket = graphql(
  `
    fragment Ticket on Ticket {
      id
      projectId
      title
      description
      reporterEmail
      status
      attachments {
        ...Attachment
      }
      creatorId
      createdAt
      updatedAt
    }
  `,
  [Attachment],
);

export const ticketRoutes = new RouteTable('Tickets', [
  route.get(TICKETS, 'List tickets', {
    permission,
    cached: true,
    document: query('guild.tickets', Ticket),
    query: ['status'],
  }),
  route.post(TICKETS, 'Create a ticket', {
    permission,
    example: { body: { title: 'The export is empty', reporter_email: 'customer@example.com' } },
    document: mutation('ticketCreate', Ticket),
  }),
  route.get(TICKET, 'Get a ticket', {
    permission,
    cached: true,
    document: query('guild.ticket', Ticket),
  }),
  route.put(TICKET, 'Update a ticket', {
    permission,
    example: { body: { status: 'waiting' } },
    document: mutation('ticketUpdate', Ticket),
  }),
  route.delete(TICKET, 'Delete a ticket', {
    permission,
    document: mutation('ticketDelete'),
  }),
]);
