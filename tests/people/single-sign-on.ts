import { MINUTE } from '../../src/platform/clock';
import { useService } from '../support/service';
import { newAddress, PASSWORD, signIn, tokenIn } from './browser';
import { useOidcProvider } from './oidc-provider';
import { Visitor } from './visitor';

export const refused = (status, words) => ({ status, text: expect.stringContaining(words), me: undefined });

export const LINK =
  'mutation ($password: String) { url: identityLinkStart(provider: OIDC, currentPassword: $password) }';
export const UNLINK = 'mutation ($id: ID!) { identityUnlink(id: $id) }';
export const identitiesOf = async (client) =>
  (await client.ok.graphql('{ viewer { identities { id provider label signsIn } } }')).viewer.identities;

/** A service with a provider, a `current.guild` for each test, and the steps of a sign-in. */
export function useSingleSignOn() {
  const oidc = useOidcProvider();
  const service = useService(() => ({ env: oidc.env }));
  beforeAll(() => oidc.register(service));

  const current = {};
  beforeEach(async () => {
    // Every test comes from the same network address, so each starts in a minute of its own.
    service.clock.time += MINUTE;
    current.guild = await service.guild();
  });

  /** Goes to the provider, signs in there afresh, and returns the address that it sends the browser back to. */
  async function callbackFor(visitor, account, start = '/consumer/v1/auth/oidc') {
    for (const name of visitor.cookies.keys()) if (name.startsWith('_')) visitor.cookies.delete(name);
    const { url } = await visitor.open(start);
    const form = account ? { account: account.sub } : { refuse: '' };
    return (await visitor.open(url, { form, stopsAt: /\/auth\/oidc\/callback\?/ })).url;
  }

  /** Returns the page that the sign-in ends on, the visitor, and who they are then. */
  async function arrive(account, start, visitor = new Visitor(service)) {
    const page = await visitor.open(await callbackFor(visitor, account, start));
    const { status, body } = await visitor.api.get('/me');
    return { ...page, visitor, me: status === 200 ? body : undefined };
  }

  const invite = async (body = {}) =>
    (await current.guild.owner.ok.post(`${current.guild.path}/invitations`, body)).url;
  const byInvitation = (link) => `/consumer/v1/auth/oidc?invitation=${tokenIn(link)}`;
  const join = async (account) => arrive(account, byInvitation(await invite()));
  /** A member with an address and a password, signed in. */
  async function signedInMember() {
    const email = newAddress();
    const user = await current.guild.member({ email, password: PASSWORD });
    return { user, email, visitor: new Visitor(service).keep(await signIn(service, email)) };
  }

  return { oidc, service, current, callbackFor, arrive, invite, byInvitation, join, signedInMember };
}
