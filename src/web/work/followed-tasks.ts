import { type Change, UnreachableError, type Workspace } from '../../client';
import { graphql, type ResultOf, type VariablesOf } from '../../client/graphql';
import { read } from '../api/client';

const ROW = graphql(`
  fragment Row on Task {
    id
    number
    version
    text
    projectId
    columnId
    position
    status
    priority
    startDate
    deadline
    dueAt
    milestoneId
    parentId
    labelIds
    assignedUserIds
    assignedRoleIds
    createdAt
    updatedAt
    completedAt
  }
`);

const LISTED = graphql(
  `
    query ListedTasks(
      $guildId: ID!
      $filter: TaskFilter!
      $orderBy: TaskOrder
      $direction: Direction
      $after: String
      $counted: Boolean!
    ) {
      guild(id: $guildId) {
        tasks(filter: $filter, orderBy: $orderBy, direction: $direction, first: 100, after: $after) {
          totalCount @include(if: $counted)
          nodes {
            ...Row
            parent {
              id
              number
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [ROW],
);

/** What a list shows of a task. */
export type Row = ResultOf<typeof ROW>;

export type Asked = Pick<VariablesOf<typeof LISTED>, 'filter' | 'orderBy' | 'direction'>;

export interface Listed {
  /** Missing until the first page is there. */
  tasks?: Row[];
  parentNumbers?: ReadonlyMap<string, number>;
  /** How many there will be, for as long as more are on their way. */
  expected?: number;
  error?: unknown;
}

const PAGE_SIZE = 100;
const DRAW_EVERY_MS = 700;
const RETRY_MS = 3000;

/** These change tasks, or which of them match, without naming them. */
const touchesMany = ({ type, reorderedTasks }: Change) =>
  /^(project\.(updated|deleted)|(label|milestone|member|role|coworker)\.deleted)$/.test(type) ||
  (type === 'project.reordered' && !reorderedTasks);

/**
 * The tasks that meet a filter, read page by page and kept current. The service alone judges what matches: it is
 * asked again about each task that changes. One read runs at a time, so a later one is never the older.
 */
export class FollowedTasks {
  private shown = new Map<string, Row>();
  /** The read of all pages that is under way. The first fills `shown`; a later one takes its place at the end. */
  private pass?: { found: Map<string, Row>; after?: string | null } = { found: this.shown };
  private readonly changedIds = new Set<string>();
  private readonly parentNumbers = new Map<string, number>();
  private expected?: number;
  private hasFirstPage = false;
  private drawnAt = -Infinity;
  private state: 'idle' | 'reading' | 'stopped' = 'idle';
  private readonly stopListening: () => void;

  constructor(
    private readonly workspace: Workspace,
    private readonly asked: Asked,
    private readonly draw: (listed: Listed) => void,
  ) {
    let { guild } = workspace;
    this.stopListening = workspace.onChange((changes) => {
      if (guild !== workspace.guild || changes.some(touchesMany)) this.pass = { found: new Map() };
      else if (changes.length === 0) return;
      ({ guild } = workspace);
      this.note(changes);
      // After an import or a large batch, reading the list again is less work than asking about each task.
      if (!this.pass && this.changedIds.size > Math.max(PAGE_SIZE, this.shown.size)) {
        this.changedIds.clear();
        this.pass = { found: new Map() };
      }
      void this.keepReading();
    });
  }

  stop(): void {
    this.state = 'stopped';
    this.stopListening();
  }

  async keepReading(): Promise<void> {
    if (this.state !== 'idle') return;
    this.state = 'reading';
    try {
      while (this.state === 'reading' && (this.pass || this.changedIds.size > 0)) {
        await this.readPage();
        await this.readChanged();
      }
    } catch (error) {
      this.publish(error);
      if (error instanceof UnreachableError)
        setTimeout(() => void this.keepReading(), Math.max(RETRY_MS, error.retryAfterMs));
    }
    if (this.state === 'reading') this.state = 'idle';
  }

  private note(changes: readonly Change[]): void {
    const goneIds = new Set<string | null>();
    for (const { type, entityId, task, reorderedTasks } of changes) {
      if (type.startsWith('task.')) this.changedIds.add(entityId);
      if (type.startsWith('task.') && !task) goneIds.add(entityId);
      for (const { id } of reorderedTasks ?? []) this.changedIds.add(id);
    }
    if (goneIds.size > 0)
      for (const { id, parentId } of this.shown.values()) if (goneIds.has(parentId)) this.changedIds.add(id);
  }

  private async ask(variables: Asked & { after?: string | null; counted: boolean }) {
    const { guild } = await read(LISTED, { guildId: this.workspace.guild.id, ...variables });
    for (const { parent } of guild?.tasks.nodes ?? [])
      if (parent) this.parentNumbers.set(parent.id, parent.number);
    return guild?.tasks;
  }

  private async readPage(): Promise<void> {
    const { pass } = this;
    if (!pass) return;
    const isFirst = pass.found === this.shown;
    const page = await this.ask({ ...this.asked, after: pass.after, counted: isFirst && !pass.after });
    if (pass !== this.pass) return;
    for (const task of page?.nodes ?? []) pass.found.set(task.id, task);
    pass.after = page?.pageInfo.endCursor;
    this.expected ??= page?.totalCount;
    if (!page?.pageInfo.hasNextPage)
      [this.shown, this.pass, this.expected] = [pass.found, undefined, undefined];
    if (this.pass && !isFirst) return;
    this.hasFirstPage = true;
    this.publishIfDue(!this.pass);
  }

  private async readChanged(): Promise<void> {
    const ids = [...this.changedIds].slice(0, PAGE_SIZE);
    if (ids.length === 0 || this.state === 'stopped') return;
    // Taken off first, so that one which changes again during the read is read again.
    for (const id of ids) this.changedIds.delete(id);
    const page = await this.ask({ filter: { ...this.asked.filter, ids }, counted: false }).catch(
      (error: unknown) => {
        for (const id of ids) this.changedIds.add(id);
        throw error;
      },
    );
    for (const tasks of [this.shown, this.pass?.found]) {
      for (const id of ids) tasks?.delete(id);
      for (const task of page?.nodes ?? []) tasks?.set(task.id, task);
    }
    this.publishIfDue(this.changedIds.size === 0);
  }

  /** Each drawing sorts the whole list, so a long run of reads is drawn only now and then. */
  private publishIfDue(isLast: boolean): void {
    if (isLast || performance.now() - this.drawnAt > DRAW_EVERY_MS) this.publish();
  }

  private publish(error?: unknown): void {
    if (this.state === 'stopped') return;
    this.drawnAt = performance.now();
    const { parentNumbers, expected } = this;
    this.draw({
      tasks: this.hasFirstPage ? [...this.shown.values()] : undefined,
      parentNumbers,
      expected,
      error,
    });
  }
}
