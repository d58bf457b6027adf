import { graphql, type ResultOf } from '../../../client/graphql';
import { read } from '../../api/client';

export const TICKET = graphql(`
  query Ticket($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      ticket(id: $id) {
        id
        projectId
        title
        description
        reporterEmail
        status
        creatorName
        createdAt
        attachments {
          id
          name
          size
          scanStatus
        }
      }
    }
  }
`);

export const UPDATE_TICKET = graphql(`
  mutation UpdateTicket($guildId: ID!, $id: ID!, $input: TicketUpdateInput!) {
    ticketUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

export type Ticket = NonNullable<NonNullable<ResultOf<typeof TICKET>['guild']>['ticket']>;

export const readTicket = async (guildId: string, id: string) =>
  (await read(TICKET, { guildId, id })).guild?.ticket;
