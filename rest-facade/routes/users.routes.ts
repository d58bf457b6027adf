import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { clearable, id, nextCursor, nextCursorOf, pageQuery, pageVariables } from '../wire/fields';
import { toInput } from '../wire/names';

const permission = 'OPERATOR';

const userBody = z.object({
  name: z.string(),
  email: clearable(z.string()),
  password: z.string().optional(),
  is_operator: z.boolean().optional(),
  disabled: z.boolean().optional(),
});

const account = z.object({ id, name: z.string(), email: z.string().optional(), is_operator: z.boolean() });
const user = account.extend({ disabled: z.boolean() }).meta({ id: 'User' });

const Fields = graphql(`
  fragment UserFields on User {
    id
    name
    email
    is_operator: isOperator
    disabled
  }
`);

const me = account
  .extend({
    pending_email: z.string().optional().describe('Counts once the link mailed to it is used.'),
    guilds: z.array(z.object({ id, name: z.string() })),
  })
  .meta({ id: 'OwnAccount' });

const OwnFields = graphql(`
  fragment OwnFields on User {
    id
    name
    email
    pending_email: pendingEmail
    is_operator: isOperator
    guilds {
      id
      name
    }
  }
`);

export const userRoutes = new RouteTable('Accounts', [
  route({
    method: 'GET',
    path: '/',
    summary: 'Get a greeting',
    public: true,
    response: z.string(),
    document: graphql(`
      query Greeting {
        greeting
      }
    `),
    answer: (data) => data.greeting,
  }),
  route({
    method: 'GET',
    path: '/me',
    summary: "Get the caller's account",
    response: me,
    document: graphql(
      `
        query Me {
          viewer {
            ...OwnFields
          }
        }
      `,
      [OwnFields],
    ),
    answer: (data) => data.viewer,
  }),
  route({
    method: 'PUT',
    path: '/me',
    summary: "Update the caller's account",
    body: z.object({
      name: z.string().optional(),
      email: clearable(z.string()),
      password: z.string().optional(),
      current_password: clearable(z.string()),
    }),
    example: { body: { name: 'New name' } },
    response: me,
    document: graphql(
      `
        mutation UpdateMe($input: ViewerUpdateInput!) {
          viewerUpdate(input: $input) {
            ...OwnFields
          }
        }
      `,
      [OwnFields],
    ),
    variables: ({ body }) => ({ input: toInput(body) }),
    answer: (data) => data.viewerUpdate,
  }),
  route({
    method: 'GET',
    path: '/users',
    summary: 'List users',
    permission,
    query: pageQuery,
    response: z.object({ users: z.array(user), next_cursor: nextCursor }),
    document: graphql(
      `
        query ListUsers($first: Int, $after: String) {
          users(first: $first, after: $after) {
            nodes {
              ...UserFields
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      `,
      [Fields],
    ),
    variables: ({ query }) => pageVariables(query),
    answer: ({ users }) => ({ users: users.nodes, next_cursor: nextCursorOf(users) }),
  }),
  route({
    method: 'POST',
    path: '/users',
    summary: 'Create a user',
    permission,
    body: userBody.extend({ id: clearable(id) }),
    example: { body: { name: 'New user' } },
    response: user,
    document: graphql(
      `
        mutation CreateUser($input: UserCreateInput!) {
          userCreate(input: $input) {
            ...UserFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ body }) => ({ input: toInput(body) }),
    answer: (data) => data.userCreate,
  }),
  route({
    method: 'PUT',
    path: '/users/{userId}',
    summary: 'Update a user',
    permission,
    body: userBody.partial({ name: true }),
    example: { body: { name: 'Renamed user' } },
    response: user,
    document: graphql(
      `
        mutation UpdateUser($userId: ID!, $input: UserUpdateInput!) {
          userUpdate(id: $userId, input: $input) {
            ...UserFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body) }),
    answer: (data) => data.userUpdate,
  }),
  route({
    method: 'POST',
    path: '/users/{userId}/sign-in-link',
    summary: 'Make a sign-in link for a user',
    permission,
    response: z.object({ url: z.string() }),
    document: graphql(`
      mutation CreateSignInLink($userId: ID!) {
        url: userSignInLinkCreate(userId: $userId)
      }
    `),
    answer: (data) => data,
  }),
]);
