import { z } from 'zod';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { id, instant } from '../wire/fields';

const headers = { Origin: "Must be the service's own." };

const session = z.object({ user_id: id, expires_at: instant }).meta({ id: 'Session' });

const Fields = graphql(`
  fragment SessionFields on Session {
    user_id: userId
    expires_at: expiresAt
  }
`);

export const sessionRoutes = new RouteTable('Signing in', [
  route({
    method: 'POST',
    path: '/sign-in-links',
    summary: 'Ask for a sign-in link by mail',
    status: 202,
    public: true,
    body: z.object({ email: z.string() }),
    example: { body: { email: 'someone@example.com' } },
    response: z.object({ status: z.literal('accepted') }),
    document: graphql(`
      mutation RequestSignInLink($email: String!) {
        signInLinkRequest(email: $email)
      }
    `),
    variables: ({ body }) => body,
    answer: () => ({ status: 'accepted' as const }),
  }),
  route({
    method: 'POST',
    path: '/sign-in-links/{signInToken}',
    summary: 'Sign in by link',
    public: true,
    headers,
    response: session,
    document: graphql(
      `
        mutation SignInWithLink($signInToken: String!) {
          signInWithLink(token: $signInToken) {
            ...SessionFields
          }
        }
      `,
      [Fields],
    ),
    answer: (data) => data.signInWithLink,
  }),
  route({
    method: 'POST',
    path: '/session',
    summary: 'Sign in by password',
    public: true,
    headers,
    body: z.object({ email: z.string(), password: z.string() }),
    example: { body: { email: 'someone@example.com', password: 'a long passphrase' } },
    response: session,
    document: graphql(
      `
        mutation SignIn($input: SignInInput!) {
          signIn(input: $input) {
            ...SessionFields
          }
        }
      `,
      [Fields],
    ),
    variables: ({ body }) => ({ input: body }),
    answer: (data) => data.signIn,
  }),
  route({
    method: 'DELETE',
    path: '/session',
    summary: 'Sign out',
    public: true,
    headers,
    document: graphql(`
      mutation SignOut {
        signOut
      }
    `),
  }),
]);
