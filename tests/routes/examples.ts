import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fullPath, servedRoutes } from '../../rest-facade/facade';
import { needsOf, theSchema } from '../../src/app/graphql/schema';
import { useFeedServer } from '../calendar/feed-server';
import { useDiscord } from '../integrations/discord/stand-in';
import { useChatApi, useModel } from '../integrations/stand-ins';
import { useReceivers } from '../support/receiver';
import { useService } from '../support/service';

export const description = JSON.parse(readFileSync('rest-facade/openapi.json', 'utf8'));

/** A service on which every route can succeed: its `model`, `chat` platform, `discord`, webhook `receiver` and `feeds` are stand-ins. */
export function useServiceWithStandIns() {
  const [model, chat, discord, feeds] = [useModel(), useChatApi(), useDiscord(), useFeedServer()];
  const slack = { SLACK_SIGNING_SECRET: 'the-signing-secret', SLACK_BOT_TOKEN: 'xoxb-test' };
  const newReceiver = useReceivers();
  const service = useService(async () => {
    const { port } = (service.receiver = await newReceiver());
    return {
      env: {
        ...model.env(),
        ...slack,
        ...discord.env(),
        SLACK_API_URL: chat.url,
        WEBHOOK_ALLOWED_HOSTS: `127.0.0.1:${port},${feeds.host}`,
      },
    };
  });
  return Object.assign(service, { model, chat, discord, feeds });
}

const folder = path.join(__dirname, 'fixtures');
const modules = readdirSync(folder).map((file) => jest.requireActual(path.join(folder, file)));
const makers = Object.assign({}, ...modules.map(({ fixtures }) => fixtures));

/**
 * Routes whose example cannot simply be sent, by `METHOD path`. Each gives `prepare({ service, guild, value, call })`,
 * which may change `call`, and may `verify({ service, guild, body })` what a success did. A `path` names other fixtures.
 */
const specialCases = Object.assign({}, ...modules.map((module) => module.specialCases));

/** Whether the route's document is a query or a mutation, and the scope that its root field declares. */
function operationOf({ document }) {
  const { operation, selectionSet } = document.definitions.find(({ kind }) => kind === 'OperationDefinition');
  const fields = theSchema().getRootType(operation).getFields();
  const needs = selectionSet.selections.map(({ name }) => needsOf(fields[name.value]));
  return { operation, needs: needs.find((scope) => scope !== 'public') ?? 'public' };
}

export const routes = servedRoutes(theSchema()).map((declared) => {
  const title = `${declared.method} ${declared.path}`;
  const route = { ...declared, ...operationOf(declared), ...specialCases[title] };
  const parameters = [...route.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const described = description.paths[fullPath(declared)][declared.method.toLowerCase()];
  const isUpload = Boolean(described.requestBody?.content['multipart/form-data']);
  return { ...route, title, parameters, described, isUpload };
});

async function fill(template, value, spell = String) {
  let text = template;
  for (const [placeholder, name] of template.matchAll(/\{(\w+)\}/g))
    text = text.replace(placeholder, spell(await value(name)));
  return text;
}

/** Gives the guild's fixtures by name, making each when it is first asked for. */
export function fixturesOf(service, guild) {
  const made = new Map();
  const value = (name) => {
    if (!makers[name]) throw new Error(`No fixture makes {${name}}. Add one under tests/routes/fixtures.`);
    if (!made.has(name)) made.set(name, makers[name]({ service, guild, value }));
    return made.get(name);
  };
  return value;
}

/** A route's example, with real records of the guild in it: `{ caller, url, query, body, headers }`. */
export async function exampleCall(service, guild, route) {
  // Every route is called from one address under a clock that stands still.
  await service.sql('delete from throttles');
  const value = fixturesOf(service, guild);
  const filled = async (json) => json && JSON.parse(await fill(JSON.stringify(json), value));

  const call = {
    caller:
      route.permission === 'OPERATOR' ? service.operator : route.public ? service.anonymous : guild.owner,
    url: service.url + (await fill(fullPath(route), value, encodeURIComponent)),
    query: (await filled(route.example?.query)) ?? {},
    body: await filled(route.example?.body),
    headers: {},
    value,
  };
  if (route.isUpload) {
    call.body = new FormData();
    call.body.set('file', new Blob(['Hello']), 'hello.txt');
  }
  await route.prepare?.({ service, guild, value, call });
  return call;
}

/** The call with one parameter of its path replaced by a segment that is already encoded. */
export function withParameter(route, call, name, segment) {
  const { origin, pathname } = new URL(call.url);
  const index = fullPath(route).split('/').indexOf(`{${name}}`);
  return { ...call, url: origin + pathname.split('/').with(index, segment).join('/') };
}

export function send(route, { caller, url, query, body, headers }) {
  const search = new URLSearchParams(query).toString();
  return caller.request(route.method, search ? `${url}?${search}` : url, body, headers);
}
