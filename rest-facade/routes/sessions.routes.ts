import { z } from 'zod';
import { graphql, mutation } from '../graphql';
import { route, RouteTable } from '../route';

const headers = { Origin: "Must be the service's own." };

const Session = graphql(`
  fragment Session on Session {
    userId
    expiresAt
  }
`);

export const sessionRoutes = new RouteTable('Signing in', [
  route.post('/sign-in-links', 'Ask for a sign-in link by mail', {
    status: 202,
    public: true,
    example: { body: { email: 'someone@example.com' } },
    document: mutation('signInLinkRequest'),
    response: z.object({ status: z.literal('accepted') }),
    answer: () => ({ status: 'accepted' as const }),
  }),
  route.post('/sign-in-links/{signInToken}', 'Sign in by link', {
    public: true,
    headers,
    document: mutation('signInWithLink', Session),
  }),
  route.post('/session', 'Sign in by password', {
    public: true,
    headers,
    example: { body: { email: 'someone@example.com', password: 'a long passphrase' } },
    document: mutation('signIn', Session),
  }),
  route.delete('/session', 'Sign out', {
    public: true,
    headers,
    document: mutation('signOut'),
  }),
]);
