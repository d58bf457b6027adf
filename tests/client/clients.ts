import { openWorkspace } from '../../src/client/node';
import * as records from '../../src/client/records';
import { textOf } from '../../src/client/request';
import { until } from '../support/waiting';
import { Cable } from './cable';

/** Gives `open(user, guild, options)`: a live workspace with a `cable` of its own. Both are closed after each test. */
export function useClients(service) {
  let opened = [];
  afterEach(async () => {
    for (const workspace of opened) workspace.cable.close();
    await Promise.all(opened.map((workspace) => workspace.close()));
    opened = [];
  });
  return async function open(user, guild, options = {}) {
    const cable = await Cable.to(service);
    const opening = openWorkspace({ url: cable.url, token: user.key, guildId: guild.id, ...options });
    const workspace = await opening.catch((error) => (cable.close(), Promise.reject(error)));
    opened.push(Object.assign(workspace, { cable }));
    await until(() => workspace.status === 'live');
    return workspace;
  };
}

export function newStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

const PAGED = ['tasks', 'projects', 'milestones', 'members', 'topics', 'documents', 'events'];
const KINDS = [...PAGED, 'labels', 'roles', 'teams', 'coworkers'];

const typeOf = (kind) => kind[0].toUpperCase() + kind.slice(1, -1);
const listOf = (kind) =>
  PAGED.includes(kind)
    ? `${kind} { nodes { ...${typeOf(kind)} } pageInfo { hasNextPage } }`
    : `${kind} { ...${typeOf(kind)} }`;

const EVERYTHING = `
  query ($id: ID!) { guild(id: $id) { ...Guild ${KINDS.map(listOf).join(' ')} } }
  ${[...KINDS, 'guilds'].map((kind) => textOf(records[typeOf(kind).toUpperCase()])).join('\n')}`;

const byId = (rows) => Object.fromEntries(rows.map((row) => [row.id, row]));

/** All that a member may see of a small guild, in one request that owes nothing to the client's own reading. */
export async function freshRead(user, { id }) {
  const { guild } = await user.ok.graphql(EVERYTHING, { id });
  const read = { guild };
  for (const kind of KINDS) {
    if (guild[kind].pageInfo?.hasNextPage) throw new Error(`There is more than a page of ${kind}.`);
    read[kind] = byId(guild[kind].nodes ?? guild[kind]);
    delete guild[kind];
  }
  return read;
}

export const copyOf = (workspace) => ({
  guild: workspace.guild,
  ...Object.fromEntries(KINDS.map((kind) => [kind, byId([...workspace[kind].values()])])),
});
