import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import { createTransport, type Transport } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import { createClient } from 'graphql-ws';
import { createRoot } from 'react-dom/client';
import { BASE_PATH } from '../shell/base-path';

const url = `${location.origin}${BASE_PATH}/graphql`;

const SUBSCRIPTION = `# Run this, then change a task in another tab. MyBoards gives the ids of your guilds.
subscription Changes($guildId: ID!) {
  changes(guildId: $guildId) {
    type
    actorName
    task { number text }
  }
}
`;

/** A browser sends no headers with a socket, so each subscription has its own, with the editor's as its parameters. */
const transport: Transport = {
  ...createTransport({ url }),
  send: (request) =>
    createTransport({
      url,
      enableIncrementalDelivery: false,
      subscriptionClient: createClient({
        url: url.replace(/^http/, 'ws'),
        connectionParams: request.headers,
        retryAttempts: 0,
      }),
    }).send(request),
};

/** So that the subscription runs as it stands, for someone who is signed in. */
async function firstGuildId(): Promise<string | undefined> {
  const answer = await fetch(`${BASE_PATH}/consumer/v1/me`);
  return ((await answer.json()) as { guilds?: { id: string }[] }).guilds?.[0]?.id;
}

const root = document.getElementById('root');
const guildId = (await firstGuildId().catch(() => undefined)) ?? '';
if (root)
  createRoot(root).render(
    <GraphiQL
      transport={transport}
      defaultEditorToolsVisibility
      defaultTabs={[
        { query: decodeURIComponent(root.dataset.firstQuery ?? '') },
        { query: SUBSCRIPTION, variables: JSON.stringify({ guildId }, null, 2) },
      ]}
    />,
  );
