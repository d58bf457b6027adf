import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';

export const NEWEST = '2026-07-28';

const optionsFor = (revision) =>
  revision === NEWEST ? { versionNegotiation: { mode: 'auto' } } : { supportedProtocolVersions: [revision] };

const open = new Set();
export const closeAssistants = () =>
  Promise.all([...open].map((client) => open.delete(client) && client.close()));

/** The official client, connected. `ok` gives a tool's answer, and `refused` the text of its error. */
export async function connect(server, transportOptions, revision = NEWEST) {
  const client = new Client({ name: 'Test assistant', version: '1' }, optionsFor(revision));
  open.add(client);
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), transportOptions));
  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  return {
    client,
    call,
    async ok(name, input = {}) {
      const { isError, content, structuredContent } = await call(name, input);
      if (isError) throw new Error(`${name}: ${content[0].text}`);
      expect(JSON.stringify(structuredContent)).toBe(content[0].text);
      return JSON.parse(content[0].text);
    },
    async refused(name, input = {}) {
      const { isError, content } = await call(name, input);
      if (!isError) throw new Error(`${name} was not refused: ${content[0].text}`);
      return content[0].text;
    },
  };
}

export const assistantOf = ({ server, authorization }) =>
  connect(server, { requestInit: { headers: { authorization } } });

/** What an app gives the official client: its own description, and somewhere to keep things. */
export function newApp({
  redirectUrl = 'http://127.0.0.1:33418/callback',
  clientMetadataUrl = undefined,
} = {}) {
  const kept = {};
  return {
    kept,
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: {
      client_name: 'Helpful <i>assistant</i>',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: (url) => void (kept.authorizeAt = url),
  };
}

/** From the bare URL to a connection. `consent` is the user: given the address to open, it returns where they end up. */
export async function connectByOAuth(server, authProvider, consent, revision = NEWEST) {
  await expect(connect(server, { authProvider }, revision)).rejects.toThrow(UnauthorizedError);
  const back = new URL(await consent(authProvider.kept.authorizeAt.href));
  await new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { authProvider }).finishAuth(
    back.searchParams,
  );
  return connect(server, { authProvider }, revision);
}

/** Does what a browser and the consent page do. */
export const consentOf = (user) => async (address) => {
  const sent = await fetch(address, { redirect: 'manual', headers: { accept: 'text/html' } });
  const page = new URL(sent.headers.get('location'));
  expect(page.pathname).toBe('/oauth/consent');
  const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const request = Object.fromEntries([...page.searchParams].map(([name, value]) => [camelCase(name), value]));
  const { oauthAuthorize } = await user.ok.graphql(
    'mutation ($request: OAuthRequestInput!) { oauthAuthorize(request: $request, decision: APPROVE) }',
    { request },
  );
  return oauthAuthorize;
};
