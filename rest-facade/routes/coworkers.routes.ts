import type { ResultOf } from 'gql.tada';
import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { clearable, GUILD, id, ids, instant, named } from '../wire/fields';
import { toInput } from '../wire/names';

const COWORKERS = `${GUILD}/virtual-coworkers`;
const COWORKER = `${COWORKERS}/{virtualCoworkerId}`;

const status = named(['READY', 'NO_SPONSOR', 'NO_MODEL', 'DISABLED']);

const body = z.object({
  name: z.string(),
  department: clearable(z.string()),
  comment_style: clearable(z.string()),
  expertise: clearable(z.string()),
  instructions: clearable(z.string()),
  project_ids: clearable(ids()).describe('None for every project that is not personal.'),
  review_new_tasks: z.boolean().optional(),
  enabled: z.boolean().optional(),
  sponsor_seat_id: clearable(id),
});
const example = { body: { name: 'Reviewer', expertise: 'Software testing', review_new_tasks: true } };

const coworker = z
  .object({
    id,
    name: z.string(),
    department: z.string().optional(),
    comment_style: z.string().optional(),
    expertise: z.string().optional(),
    instructions: z.string().optional(),
    project_ids: z.array(id).describe('Those that you may see.'),
    hidden_project_count: z.int().optional().describe('Its other projects, which an update keeps.'),
    review_new_tasks: z.boolean(),
    enabled: z.boolean(),
    sponsor_seat_id: id.optional(),
    status: status.out.describe('Without a sponsor it only answers mentions.'),
    created_at: instant,
  })
  .meta({ id: 'VirtualCoworker' });

const Fields = graphql(`
  fragment CoworkerFields on Coworker {
    id
    name
    department
    comment_style: commentStyle
    expertise
    instructions
    project_ids: projectIds
    hidden_project_count: hiddenProjectCount
    review_new_tasks: reviewNewTasks
    enabled
    sponsor_seat_id: sponsorSeatId
    status
    created_at: createdAt
  }
`);

const toWire = (fields: ResultOf<typeof Fields>) => ({
  ...fields,
  hidden_project_count: fields.hidden_project_count || null,
  status: status.of(fields.status),
});

export const coworkerRoutes = new RouteTable('Virtual coworkers', [
  route({
    method: 'GET',
    path: COWORKERS,
    summary: 'List virtual coworkers',
    response: z.object({ virtual_coworkers: z.array(coworker) }),
    document: graphql(
      `
        query ListCoworkers($guildId: ID!) {
          guild(id: $guildId) {
            coworkers {
              ...CoworkerFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild && { virtual_coworkers: guild.coworkers.map(toWire) },
  }),
  route({
    method: 'POST',
    path: COWORKERS,
    summary: 'Create a virtual coworker',
    permission: 'MANAGE_SETTINGS',
    body,
    example,
    response: coworker,
    document: graphql(
      `
        mutation CreateCoworker($guildId: ID!, $input: CoworkerCreateInput!) {
          coworkerCreate(guildId: $guildId, input: $input) {
            ...CoworkerFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => toWire(data.coworkerCreate),
  }),
  route({
    method: 'GET',
    path: `${COWORKERS}/eligible-ai-sponsor-seats`,
    summary: 'List eligible AI sponsor seats',
    permission: 'MANAGE_SETTINGS',
    response: z.object({ seats: z.array(z.object({ seat_id: id, user_id: id, name: z.string() })) }),
    document: graphql(`
      query ListSponsorSeats($guildId: ID!) {
        guild(id: $guildId) {
          seats: sponsorSeats {
            seat_id: id
            user_id: userId
            name
          }
        }
      }
    `),
    answer: (data) => data.guild,
  }),
  route({
    method: 'PUT',
    path: COWORKER,
    summary: 'Update a virtual coworker',
    permission: 'MANAGE_SETTINGS',
    body: body.partial(),
    example,
    response: coworker,
    document: graphql(
      `
        mutation UpdateCoworker($guildId: ID!, $virtualCoworkerId: ID!, $input: CoworkerUpdateInput!) {
          coworkerUpdate(guildId: $guildId, id: $virtualCoworkerId, input: $input) {
            ...CoworkerFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => toWire(data.coworkerUpdate),
  }),
  route({
    method: 'DELETE',
    path: COWORKER,
    summary: 'Delete a virtual coworker',
    permission: 'MANAGE_SETTINGS',
    document: graphql(`
      mutation DeleteCoworker($guildId: ID!, $virtualCoworkerId: ID!) {
        coworkerDelete(guildId: $guildId, id: $virtualCoworkerId)
      }
    `),
  }),
]);
