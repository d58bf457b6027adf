import { readdirSync } from 'node:fs';
import path from 'node:path';
import { allRoutes, fullPath } from '../../rest-facade/facade';

const folder = path.join(__dirname, 'fixtures');
const modules = readdirSync(folder).map((file) => jest.requireActual(path.join(folder, file)));
const makers = Object.assign({}, ...modules.map(({ fixtures }) => fixtures));

/**
 * Routes whose example cannot simply be sent, by `METHOD path`. Each gives `prepare({ service, guild, value, call })`,
 * which may change `call`, or `testedIn`, the file that tests its success instead.
 */
const specialCases = Object.assign({}, ...modules.map((module) => module.specialCases));

export const routes = allRoutes().map((route) => {
  const title = `${route.method} ${route.path}`;
  return { ...route, title, ...specialCases[title] };
});

async function fill(template, value, spell = String) {
  let text = template;
  for (const [placeholder, name] of template.matchAll(/\{(\w+)\}/g))
    text = text.replace(placeholder, spell(await value(name)));
  return text;
}

/** A route's example, with real records of the guild in it: `{ caller, url, query, body, headers }`. */
export async function exampleCall(service, guild, route) {
  const made = new Map();
  const value = (name) => {
    if (!makers[name]) throw new Error(`No fixture makes {${name}}. Add one under tests/routes/fixtures.`);
    if (!made.has(name)) made.set(name, makers[name]({ service, guild, value }));
    return made.get(name);
  };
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
  if (route.accepts?.includes('multipart')) {
    call.body = new FormData();
    call.body.set('file', new Blob(['Hello']), 'hello.txt');
  }
  await route.prepare?.({ service, guild, value, call });
  return call;
}

export function send(route, { caller, url, query, body, headers }) {
  const search = new URLSearchParams(query).toString();
  return caller.request(route.method, search ? `${url}?${search}` : url, body, headers);
}
