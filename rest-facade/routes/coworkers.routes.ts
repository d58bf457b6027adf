import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { computed, reshape } from '../reshape';
import { GUILD, route, RouteTable } from '../route';

const COWORKERS = `${GUILD}/virtual-coworkers`;
const COWORKER = `${COWORKERS}/{virtualCoworkerId}`;

const permission = 'MANAGE_SETTINGS';
const example = { body: { name: 'Reviewer', expertise: 'Software testing', review_new_tasks: true } };

const VirtualCoworker = graphql(`
  fragment VirtualCoworker on Coworker {
    id
    name
    department
    commentStyle
    expertise
    instructions
    projectIds
    hiddenProjectCount
    reviewNewTasks
    enabled
    sponsorSeatId
    status
    createdAt
  }
`);

reshape(VirtualCoworker, {
  hidden_project_count: computed(z.int().optional(), (coworker) => coworker.hiddenProjectCount || null),
});

const SeatFields = graphql(`
  fragment SeatFields on SponsorSeat {
    seat_id: id
    userId
    name
  }
`);

export const coworkerRoutes = new RouteTable('Virtual coworkers', [
  route.get(COWORKERS, 'List virtual coworkers', {
    document: query('guild.coworkers', VirtualCoworker),
    wrap: 'virtual_coworkers',
  }),
  route.post(COWORKERS, 'Create a virtual coworker', {
    permission,
    example,
    document: mutation('coworkerCreate', VirtualCoworker),
  }),
  route.get(`${COWORKERS}/eligible-ai-sponsor-seats`, 'List eligible AI sponsor seats', {
    permission,
    document: query('guild.sponsorSeats', SeatFields),
    wrap: 'seats',
  }),
  route.put(COWORKER, 'Update a virtual coworker', {
    permission,
    example,
    document: mutation('coworkerUpdate', VirtualCoworker),
  }),
  route.delete(COWORKER, 'Delete a virtual coworker', {
    permission,
    document: mutation('coworkerDelete'),
  }),
]);
