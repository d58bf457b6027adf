import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import {
  clearable,
  GUILD,
  id,
  instant,
  nextCursor,
  nextCursorOf,
  pageQuery,
  pageVariables,
} from '../wire/fields';
import { toInput } from '../wire/names';

const INVITATIONS = `${GUILD}/invitations`;
const BY_TOKEN = '/invitations/{invitationToken}';
const permission = 'MANAGE_MEMBERS';

const invitation = z
  .object({
    id,
    email: z.string().optional(),
    max_uses: z.int(),
    uses_left: z.int(),
    creator_id: id,
    created_at: instant,
    expires_at: instant,
  })
  .meta({ id: 'Invitation' });

const membership = z.object({ guild_id: id, user_id: id }).meta({ id: 'Membership' });

const Fields = graphql(`
  fragment InvitationFields on Invitation {
    id
    email
    max_uses: maxUses
    uses_left: usesLeft
    creator_id: creatorId
    created_at: createdAt
    expires_at: expiresAt
  }
`);

export const invitationRoutes = new RouteTable('Invitations', [
  route({
    method: 'GET',
    path: INVITATIONS,
    summary: 'List open invitations',
    permission,
    query: pageQuery,
    response: z.object({ invitations: z.array(invitation), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListInvitations($guildId: ID!, $first: Int, $after: String) {
          guild(id: $guildId) {
            invitations(first: $first, after: $after) {
              nodes {
                ...InvitationFields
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
      guild && { invitations: guild.invitations.nodes, next_cursor: nextCursorOf(guild.invitations) },
  }),
  route({
    method: 'POST',
    path: INVITATIONS,
    summary: 'Create an invitation',
    permission,
    body: z.object({ email: clearable(z.string()), max_uses: clearable(z.int32()) }),
    example: { body: { max_uses: 5 } },
    response: invitation.extend({ url: z.string().describe('Shown only here.') }),
    document: graphql(
      `
        mutation CreateInvitation($guildId: ID!, $input: InvitationCreateInput!) {
          invitationCreate(guildId: $guildId, input: $input) {
            url
            invitation {
              ...InvitationFields
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: ({ invitationCreate: { invitation, url } }) => ({ ...invitation, url }),
  }),
  route({
    method: 'DELETE',
    path: `${INVITATIONS}/{invitationId}`,
    summary: 'Withdraw an invitation',
    permission,
    document: graphql(`
      mutation DeleteInvitation($guildId: ID!, $invitationId: ID!) {
        invitationDelete(guildId: $guildId, id: $invitationId)
      }
    `),
  }),
  route({
    method: 'GET',
    path: BY_TOKEN,
    summary: 'Preview an invitation',
    public: true,
    response: z.object({
      guild_id: id,
      guild_name: z.string(),
      inviter_name: z.string(),
      email: z.string().optional(),
      expires_at: instant,
    }),
    document: graphql(`
      query PreviewInvitation($invitationToken: String!) {
        invitation(token: $invitationToken) {
          guild_id: guildId
          guild_name: guildName
          inviter_name: inviterName
          email
          expires_at: expiresAt
        }
      }
    `),
    answer: (data) => data.invitation,
  }),
  route({
    method: 'POST',
    path: `${BY_TOKEN}/accept`,
    summary: 'Accept an invitation',
    response: membership,
    document: graphql(`
      mutation AcceptInvitation($invitationToken: String!) {
        invitationAccept(token: $invitationToken) {
          guild_id: guildId
          user_id: userId
        }
      }
    `),
    answer: (data) => data.invitationAccept,
  }),
  route({
    method: 'POST',
    path: `${BY_TOKEN}/sign-up`,
    summary: 'Sign up by invitation',
    public: true,
    headers: { Origin: "Must be the service's own." },
    body: z.object({ name: z.string(), email: z.string(), password: z.string() }),
    example: { body: { name: 'New member', email: 'new.member@example.com', password: 'a long passphrase' } },
    response: membership,
    document: graphql(`
      mutation SignUp($invitationToken: String!, $input: SignUpInput!) {
        invitationSignUp(token: $invitationToken, input: $input) {
          guild_id: guildId
          user_id: userId
        }
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: body }),
    answer: (data) => data.invitationSignUp,
  }),
]);
