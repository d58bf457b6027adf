import { graphql, mutation, query } from '../graphql';
import { route, RouteTable } from '../route';

const permission = 'OPERATOR';

const User = graphql(`
  fragment User on User {
    id
    name
    email
    isOperator
    disabled
  }
`);

const OwnAccount = graphql(`
  fragment OwnAccount on User {
    id
    name
    email
    pendingEmail
    isOperator
    guilds {
      id
      name
    }
  }
`);

export const userRoutes = new RouteTable('Accounts', [
  route.get('/', 'Get a greeting', {
    public: true,
    document: query('greeting'),
  }),
  route.get('/me', "Get the caller's account", {
    document: query('viewer', OwnAccount),
  }),
  route.put('/me', "Update the caller's account", {
    example: { body: { name: 'New name' } },
    document: mutation('viewerUpdate', OwnAccount),
    body: ['password', 'currentPassword'],
  }),
  route.get('/users', 'List users', {
    permission,
    document: query('users', User),
  }),
  route.post('/users', 'Create a user', {
    permission,
    example: { body: { name: 'New user' } },
    document: mutation('userCreate', User),
    body: ['password'],
  }),
  route.put('/users/{userId}', 'Update a user', {
    permission,
    example: { body: { name: 'Renamed user' } },
    document: mutation('userUpdate', User),
    body: ['password'],
  }),
  route.post('/users/{userId}/sign-in-link', 'Make a sign-in link for a user', {
    permission,
    document: mutation('userSignInLinkCreate'),
    wrap: 'url',
  }),
]);
