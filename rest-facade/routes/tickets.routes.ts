import { z } from 'zod';
import { graphql, type ResultOf } from '../graphql';
import { route, RouteTable } from '../route';
import {
  clearable,
  id,
  instant,
  named,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
  PROJECT,
} from '../wire/fields';
import { attachment, AttachmentFields, toFile } from '../wire/file';
import { toInput } from '../wire/names';

const TICKETS = `${PROJECT}/tickets`;
const TICKET = `${TICKETS}/{ticketId}`;

const status = named(['OPEN', 'WAITING', 'CLOSED']);

const body = z.object({
  title: z.string(),
  description: clearable(z.string()),
  reporter_email: clearable(z.string()),
  status: status.in.optional(),
});

const ticket = z
  .object({
    id,
    project_id: id,
    title: z.string(),
    description: z.string().optional(),
    reporter_email: z.string().optional(),
    status: status.out,
    attachments: z.array(attachment),
    creator_id: id,
    created_at: instant,
    updated_at: instant,
  })
  .meta({ id: 'Ticket' });

const Fields = graphql(
  `
    fragment TicketFields on Ticket {
      id
      project_id: projectId
      title
      description
      reporter_email: reporterEmail
      status
      attachments {
        ...AttachmentFields
      }
      creator_id: creatorId
      created_at: createdAt
      updated_at: updatedAt
    }
  `,
  [AttachmentFields],
);

const toTicket = (node: ResultOf<typeof Fields>) => ({
  ...node,
  status: status.of(node.status),
  attachments: node.attachments.map(toFile),
});

export const ticketRoutes = new RouteTable('Tickets', [
  route({
    method: 'GET',
    path: TICKETS,
    summary: 'List tickets',
    permission: 'MANAGE_TICKETS',
    cached: true,
    query: pageQuery.extend({ status: status.in.optional() }),
    response: z.object({ tickets: z.array(ticket), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListTickets(
          $guildId: ID!
          $projectId: ID!
          $status: TicketStatus
          $first: Int
          $after: String
        ) {
          guild(id: $guildId) {
            tickets(projectId: $projectId, status: $status, first: $first, after: $after) {
              nodes {
                ...TicketFields
              }
              pageInfo {
                hasNextPage
                endCursor
              }
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, query }) => ({ ...path, ...pageVariables(query), status: query.status }),
    answer: ({ guild }) =>
      guild && { tickets: guild.tickets.nodes.map(toTicket), next_cursor: nextCursorOf(guild.tickets) },
  }),
  route({
    method: 'POST',
    path: TICKETS,
    summary: 'Create a ticket',
    permission: 'MANAGE_TICKETS',
    body,
    example: { body: { title: 'The export is empty', reporter_email: 'customer@example.com' } },
    response: ticket,
    document: graphql(
      `
        mutation CreateTicket($guildId: ID!, $projectId: ID!, $input: TicketCreateInput!) {
          ticketCreate(guildId: $guildId, projectId: $projectId, input: $input) {
            ...TicketFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => toTicket(data.ticketCreate),
  }),
  route({
    method: 'GET',
    path: TICKET,
    summary: 'Get a ticket',
    permission: 'MANAGE_TICKETS',
    cached: true,
    response: ticket,
    document: graphql(
      `
        query GetTicket($guildId: ID!, $projectId: ID!, $ticketId: ID!) {
          guild(id: $guildId) {
            ticket(id: $ticketId, projectId: $projectId) {
              ...TicketFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild?.ticket && toTicket(guild.ticket),
  }),
  route({
    method: 'PUT',
    path: TICKET,
    summary: 'Update a ticket',
    permission: 'MANAGE_TICKETS',
    body: body.partial(),
    example: { body: { status: 'waiting' } },
    response: ticket,
    document: graphql(
      `
        mutation UpdateTicket($guildId: ID!, $projectId: ID!, $ticketId: ID!, $input: TicketUpdateInput!) {
          ticketUpdate(guildId: $guildId, projectId: $projectId, id: $ticketId, input: $input) {
            ...TicketFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => toTicket(data.ticketUpdate),
  }),
  route({
    method: 'DELETE',
    path: TICKET,
    summary: 'Delete a ticket',
    permission: 'MANAGE_TICKETS',
    document: graphql(`
      mutation DeleteTicket($guildId: ID!, $projectId: ID!, $ticketId: ID!) {
        ticketDelete(guildId: $guildId, projectId: $projectId, id: $ticketId)
      }
    `),
  }),
]);
