import { z } from 'zod';
import { graphql, type ResultOf } from '../graphql';
import { route, RouteTable } from '../route';
import {
  clearable,
  GUILD,
  id,
  ids,
  named,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
} from '../wire/fields';
import { toInput } from '../wire/names';

const MEMBER = `${GUILD}/members/{userId}`;

const seat = named(['NONE', 'STARTER', 'PRO']);

const member = z
  .object({
    user_id: id,
    name: z.string(),
    role_ids: z.array(id).describe('Without `@everyone`.'),
    team_ids: z.array(id),
    seat: seat.out,
    bookable: z.boolean(),
    timezone: z.string().optional(),
    language: z.string().optional(),
  })
  .meta({ id: 'Member' });

const Fields = graphql(`
  fragment MemberFields on Member {
    user_id: id
    name
    role_ids: roleIds
    team_ids: teamIds
    seat
    bookable
    timezone
    language
  }
`);

const toMember = (node: ResultOf<typeof Fields>) => ({ ...node, seat: seat.of(node.seat) });

export const memberRoutes = new RouteTable('Members', [
  route({
    method: 'GET',
    path: `${GUILD}/members`,
    summary: 'List members',
    query: pageQuery,
    response: z.object({ members: z.array(member), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListMembers($guildId: ID!, $first: Int, $after: String) {
          guild(id: $guildId) {
            members(first: $first, after: $after) {
              nodes {
                ...MemberFields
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
    variables: ({ path, query }) => ({ ...path, ...pageVariables(query) }),
    answer: ({ guild }) =>
      guild && { members: guild.members.nodes.map(toMember), next_cursor: nextCursorOf(guild.members) },
  }),
  route({
    method: 'GET',
    path: MEMBER,
    summary: 'Get a member',
    response: member,
    document: graphql(
      `
        query GetMember($guildId: ID!, $userId: ID!) {
          guild(id: $guildId) {
            member(id: $userId) {
              ...MemberFields
            }
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild?.member && toMember(guild.member),
  }),
  route({
    method: 'PUT',
    path: MEMBER,
    summary: 'Add or update a member',
    permission: 'MANAGE_MEMBERS',
    body: z.object({
      name: clearable(z.string()).describe('Their name in this guild.'),
      role_ids: clearable(ids()),
      team_ids: clearable(ids()),
      seat: seat.in.optional(),
      bookable: z.boolean().optional(),
      timezone: clearable(z.string()),
      language: clearable(z.string()),
    }),
    example: { body: { role_ids: ['{roleId}'] } },
    response: member,
    document: graphql(
      `
        mutation SetMember($guildId: ID!, $userId: ID!, $input: MemberInput!) {
          memberSet(guildId: $guildId, id: $userId, input: $input) {
            ...MemberFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => toMember(data.memberSet),
  }),
  route({
    method: 'DELETE',
    path: MEMBER,
    summary: 'Remove a member',
    permission: 'MANAGE_MEMBERS',
    document: graphql(`
      mutation RemoveMember($guildId: ID!, $userId: ID!) {
        memberRemove(guildId: $guildId, id: $userId)
      }
    `),
  }),
]);
