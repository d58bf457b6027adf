import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import Provider from 'oidc-provider';

const CLIENT = { client_id: 'guildhall', client_secret: 'a secret/with+signs' };

/** The library knows a plain object by its prototype, and a test's objects have Jest's. */
const native = (value) => deserialize(serialize(value));

// The library's own pages load a font from another host.
const SIGN_IN_PAGE = `<!doctype html><html lang="en"><title>Provider</title>
<form method="post"><label>Account <input name="account"></label><button>Sign in</button><button name="refuse">Refuse</button></form>`;

/** A real OpenID provider on a loopback port. Like Authelia, it gives the address and the groups only in userinfo. */
class OidcProvider {
  accounts = new Map();
  server = createServer((request, response) =>
    request.url.startsWith('/interaction/')
      ? this.interact(request, response)
      : this.handle(request, response),
  );

  get env() {
    return {
      OIDC_ISSUER: this.url,
      OIDC_CLIENT_ID: CLIENT.client_id,
      OIDC_CLIENT_SECRET: CLIENT.client_secret,
      OIDC_NAME: 'Acme <ID>',
    };
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
  }

  /** The service's port is known only once it runs, and it runs only once it knows the issuer. */
  register(service) {
    const configuration = native({
      clients: [{ ...CLIENT, redirect_uris: [`${service.url}/consumer/v1/auth/oidc/callback`] }],
      claims: { email: ['email', 'email_verified'], profile: ['name'], groups: ['groups'] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    });
    configuration.findAccount = (_ctx, accountId) => ({
      accountId,
      claims: () => native(this.accounts.get(accountId)),
    });
    this.provider = new Provider(this.url, configuration);
    this.provider.on('grant.success', ({ headers }) => (this.lastTokenLogin = headers.authorization));
    this.handle = this.provider.callback();
  }

  /** Returns the claims, which a test may go on to change. */
  account(claims = {}) {
    const sub = randomUUID();
    const account = { sub, name: 'Ida', email: `${sub}@example.com`, email_verified: true, ...claims };
    this.accounts.set(sub, account);
    return account;
  }

  async interact(request, response) {
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(SIGN_IN_PAGE);
    const form = new URLSearchParams(await text(request));
    const { provider } = this;
    if (form.has('refuse'))
      return provider.interactionFinished(request, response, {
        error: 'access_denied',
        error_description: 'No <b>entry</b>',
      });
    const accountId = form.get('account');
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope((await provider.interactionDetails(request, response)).params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  }
}

/** Call it before `useService`, and `register` the service afterwards. */
export function useOidcProvider() {
  const provider = new OidcProvider();
  beforeAll(() => provider.start());
  afterAll(() => provider.server.close().closeAllConnections());
  return provider;
}
