import { RefusedError } from './errors';
import { LINKED_TASKS, NEWEST_CHANGE, PROJECTS, SHORT_LISTS, TASKS, WORKSPACE } from './queries';
import { type Endpoint, type Operation, request } from './request';

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export type List<Node> = Operation<
  { guild: { list: Page<Node> } | null },
  { guildId: string; after?: string | null }
>;

const PAGE_SIZE = 100;

async function byHundreds<Found>(ids: string[], read: (some: string[]) => Promise<Found[]>) {
  const found: Found[][] = [];
  for (let start = 0; start < ids.length; start += PAGE_SIZE)
    found.push(await read(ids.slice(start, start + PAGE_SIZE)));
  return found.flat();
}

/** Reads one guild, as the caller may see it. */
export class Reader {
  constructor(
    readonly endpoint: Endpoint,
    readonly guildId: string,
    private readonly signal: AbortSignal,
  ) {}

  /** For a query whose one field is `guild(id: $guildId)`. */
  async guild<Found, Variables>(
    query: Operation<{ guild: Found | null }, Variables>,
    variables?: Omit<NoInfer<Variables>, 'guildId'>,
  ): Promise<Found> {
    const { endpoint, guildId, signal } = this;
    const { guild } = await request(endpoint, query, { ...variables, guildId } as Variables, { signal });
    if (guild) return guild;
    throw new RefusedError({
      message: 'You are in no such workspace.',
      extensions: { code: 'NOT_A_MEMBER' },
    });
  }

  /** Follows a list to its end, from its start or from a first page that is at hand. */
  async all<Node>(list: List<Node>, variables = {}, first?: Page<Node>): Promise<Node[]> {
    const nodes: Node[] = [];
    const pageAfter = async (after: string | null) => (await this.guild(list, { ...variables, after })).list;
    for (let page = first ?? (await pageAfter(null)); ; page = await pageAfter(page.pageInfo.endCursor)) {
      nodes.push(...page.nodes);
      if (!page.pageInfo.hasNextPage) return nodes;
    }
  }

  async workspace() {
    const { cursor, projects, ...guild } = await this.guild(WORKSPACE);
    return { cursor, guild, projects: await this.all(PROJECTS, {}, projects) };
  }

  shortLists() {
    return this.guild(SHORT_LISTS);
  }

  tasks(filter?: { projectIds?: string[]; ids?: string[] }) {
    return this.all(TASKS, { filter });
  }

  tasksByIds(ids: string[]) {
    return byHundreds(ids, (some) => this.tasks({ ids: some }));
  }

  /** The ids of the tasks that wait for these, or are part of them. */
  idsLinkedTo(ids: string[]) {
    return byHundreds(ids, async (some) => {
      const { tasks } = await this.guild(LINKED_TASKS, { ids: some });
      return tasks.nodes.flatMap(({ blocks, children }) => [...blocks, ...children].map(({ id }) => id));
    });
  }

  /** The cursor of the newest change after a cursor, if there is one. */
  async newestChange(after: string) {
    return (await this.guild(NEWEST_CHANGE, { after })).changes.nodes[0]?.cursor;
  }
}
