import { graphql } from '../../rest-facade/graphql';
import { AppError, invalid } from '../platform/errors';
import { isUuid } from '../platform/ids';
import { stillThere } from './answers';
import { folded, listed, type Named, unclear, wordsOf } from './names';
import type { Session } from './session';
import { openWorkspaces, type Workspace } from './workspace';

export type Kind = 'task' | 'document';

interface Found extends Named {
  kind: Kind;
  projectId: string;
  workspace: Workspace;
}

const ById = graphql(`
  query McpRecord($guildId: ID!, $key: String!, $id: ID!) {
    guild(id: $guildId) {
      task: taskByIdOrNumber(idOrNumber: $key) {
        id
        name: text
        projectId
      }
      document(id: $id) {
        id
        name: title
        projectId
      }
    }
  }
`);

const ByTitle = graphql(`
  query McpRecordsByTitle($guildId: ID!, $query: String!, $types: [SearchResultKind!], $after: String) {
    guild(id: $guildId) {
      searchResults(query: $query, types: $types, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          id
          type
          name: title
          projectId
          task {
            number
          }
        }
      }
    }
  }
`);

/** The most search results that are read for one title. */
const MAX_TITLES = 500;

const NUMBER = /^#?\d{1,9}$/;

/** A task's `url` has its ids in the query, and the address bar has them in the path. */
function readAddress(given: string): { guildId?: string | null; key?: string | null } {
  if (!/^https?:/.test(given) || !URL.canParse(given)) return {};
  const { pathname, searchParams } = new URL(given);
  const [, guildId, key] = /\/g\/([^/]+)\/(?:task|documents)\/([\w-]+)/.exec(pathname) ?? [];
  return { guildId: guildId ?? searchParams.get('guild'), key: key ?? searchParams.get('task') };
}

/** Every workspace has a #1. One that the user may not see must not stand in the way of one that they may. */
function unlessHidden(error: unknown): null {
  if (error instanceof AppError && error.code === 'MISSING_PERMISSION') return null;
  throw error;
}

async function byKey(workspace: Workspace, key: string, kinds: Kind[]): Promise<Found[]> {
  const answer = await workspace.session
    .execute(ById, { guildId: workspace.id, key, id: key })
    .catch(unlessHidden);
  if (!answer) return [];
  const guild = stillThere(answer.guild);
  return kinds.flatMap((kind) => {
    const record = guild[kind];
    return record ? { ...record, kind, workspace, detail: `in ${workspace.name}` } : [];
  });
}

/** Titles rank above bodies, so it reads on while the last title has every word: the one meant, or its twin, may follow. */
async function searchTitles({ id: guildId, session }: Workspace, query: string, { field, kinds }: Wanted) {
  const types = kinds.map((kind) => (kind === 'task' ? 'TASK' : 'DOCUMENT'));
  const read = async (after: string | null) =>
    stillThere((await session.execute(ByTitle, { guildId, query, types, after })).guild).searchResults;
  const hasEveryWord = (title = '') => wordsOf(query).every((word) => wordsOf(title).includes(word));

  let page = await read(null);
  const nodes = [...page.nodes];
  while (page.pageInfo.hasNextPage && hasEveryWord(nodes.at(-1)?.name)) {
    if (nodes.length >= MAX_TITLES)
      throw invalid(field, `${JSON.stringify(query)} is in too many titles. Send a task's number, or an id`);
    page = await read(page.pageInfo.endCursor);
    nodes.push(...page.nodes);
  }
  return { nodes, totalCount: page.totalCount };
}

async function byWords(workspace: Workspace, query: string, wanted: Wanted) {
  const { nodes, totalCount } = await searchTitles(workspace, query, wanted);
  const found = nodes.map(({ task, type, ...record }): Found => {
    const kind = type === 'TASK' ? 'task' : 'document';
    return {
      ...record,
      kind,
      workspace,
      detail: `${task ? `task #${task.number}` : kind} in ${workspace.name}`,
    };
  });
  return { found, totalCount };
}

interface Wanted {
  field: string;
  kinds: Kind[];
  /** For reading: the one record with the words in its title will do. What is changed must be named exactly. */
  loosely?: boolean;
}

/** The one task or document that a number, an id, a page's address or a title stands for. */
export async function findIn(
  workspaces: Workspace[],
  reference: string | number,
  { field, kinds, loosely }: Wanted,
): Promise<Found> {
  const given = String(reference).replace(/^task (?=#\d+$)/i, '');
  const { guildId, key: keyInAddress } = readAddress(given);
  const key = keyInAddress ?? given;
  const places = workspaces.filter(({ id }) => !guildId || [id, encodeURIComponent(id)].includes(guildId));
  const isKey = keyInAddress || isUuid(key) || (NUMBER.test(key) && kinds.includes('task'));

  const candidates: Found[] = [];
  for (const workspace of isKey ? places : []) candidates.push(...(await byKey(workspace, key, kinds)));
  // "2027" may be a title, if no task has that number. To change a task, a mistyped number must not find another.
  const isTitle = !isKey || (loosely && candidates.length === 0 && /^\d+$/.test(given));
  let total = 0;
  for (const workspace of isTitle ? places : []) {
    const { found, totalCount } = await byWords(workspace, given, { field, kinds });
    candidates.push(...found);
    total += totalCount;
  }
  const fits = isTitle ? titled(candidates, given, loosely) : candidates;
  if (fits[0] && fits.length === 1) return fits[0];

  const [quoted, what] = [JSON.stringify(given), kinds.join(' or ')];
  if (fits.length > 1) throw unclear(field, given, fits);
  if (candidates.length > 0)
    throw invalid(
      field,
      `${quoted} is not the title of a ${what}. Send the id of one of these, if it is meant: ${listed(candidates, total)}`,
    );
  throw invalid(field, `${quoted} names no ${what} that the user can see. Try \`search\` with fewer words`);
}

function titled(candidates: Found[], given: string, loosely = false): Found[] {
  const title = folded(given);
  const exact = candidates.filter(({ name }) => folded(name) === title);
  return exact.length > 0 || !loosely ? exact : candidates.filter(({ name }) => folded(name).includes(title));
}

/** Looks in the workspace that is named, or else in all of the user's. */
export const findRecord = async (
  session: Session,
  workspace: string | undefined,
  reference: string | number,
  wanted: Wanted,
) => findIn(await openWorkspaces(session, workspace), reference, wanted);

export const A_TASK: Wanted = { field: 'task', kinds: ['task'] };
