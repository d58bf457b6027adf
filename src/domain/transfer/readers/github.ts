import { z } from 'zod';
import { type DraftBoard, draftTask, requireFewEnough } from './board/draft';
import { flag, isRecord, list, text, timesIn, wellFormed } from './json-records';
import type { Reading } from './tables/table-format';
import { splitOffChecklist } from './values/checklists';
import { meansCancelled } from './values/keywords';
import { counted } from './values/words';

// The REST API spells its fields in snake case. `gh` uses camel case, and gives only those that it is asked for.

const DEFAULT_PAGE = 30;

const user = z.object({ login: text }).nullish();
const link = z.object({ number: z.coerce.number().int().nullish(), url: text });

/** A list, or a connection that holds one. */
const links = z.preprocess((value) => (isRecord(value) ? value.nodes : value), list(link));

const issue = link.extend({
  html_url: text,
  title: text,
  body: text,
  state: text,
  closed: flag,
  state_reason: text,
  stateReason: text,
  user,
  author: user,
  assignees: list(user),
  labels: list(
    z.preprocess(
      (name) => (typeof name === 'string' ? { name } : name),
      z.object({ name: text, color: text }),
    ),
  ),
  milestone: z.object({ title: text, due_on: text, dueOn: text }).nullish(),
  created_at: text,
  createdAt: text,
  updated_at: text,
  updatedAt: text,
  closed_at: text,
  closedAt: text,
  comments: z
    .union([list(z.object({ author: user, body: text, createdAt: text })), z.coerce.number()])
    .optional(),
  pull_request: z.unknown().optional(),
  parent_issue_url: text,
  parent: link.nullish(),
  subIssues: links.optional(),
  blockedBy: links.optional(),
  blocking: links.optional(),
});

const ADDRESS = /\/([\w.-]{1,100}\/[\w.-]{1,100})\/issues\/(\d+)$/;

/** `owner/repository#12`, or `#12` where the file has no addresses. */
function keyOf({ number, url }: z.infer<typeof link>): string | null {
  const [, repository = '', inAddress] = ADDRESS.exec(url ?? '') ?? [];
  return number || inAddress ? `${repository}#${number ?? inAddress}` : null;
}

/** A list, the pages of one, a search's answer or a single issue. */
const issuesIn = (json: unknown): unknown[] =>
  [json]
    .flat(2)
    .flatMap((each) => (isRecord(each) && Array.isArray(each.items) ? (each.items as unknown[]) : [each]));

export const isGitHub = (json: unknown) =>
  issuesIn(json).some(
    (each) => isRecord(each) && 'title' in each && ('number' in each || 'body' in each || 'url' in each),
  );

export function readGitHub(json: unknown, reading: Reading): DraftBoard {
  const { problems } = reading;
  const given = issuesIn(json);
  requireFewEnough(given.length);
  const entries = wellFormed(given, issue, 'entry', problems);
  const issues = entries.filter((each) => !each.pull_request && !/\/pull\/\d+$/.test(each.url ?? ''));
  const times = timesIn(reading);
  let missingComments = 0;

  const tasks = issues
    .sort((a, b) => (a.number ?? 0) - (b.number ?? 0))
    .map((each) => {
      const where = each.number ? `#${each.number}` : each.where;
      const key = keyOf({ number: each.number, url: each.html_url ?? each.url });
      // Links carry addresses even where the issues do not.
      const keysOf = (linked: z.infer<typeof link>[] = []) =>
        linked.flatMap(
          (other) => (key?.startsWith('#') ? keyOf(other)?.replace(/^[^#]*/, '') : keyOf(other)) ?? [],
        );
      const closedAt = each.closed_at ?? each.closedAt;
      const isClosed = each.state
        ? each.state.trim().toLowerCase() === 'closed'
        : (each.closed ?? Boolean(closedAt));
      const { milestone, comments = [] } = each;
      if (typeof comments === 'number') missingComments += comments;
      if (!each.state && each.closed === undefined && closedAt === undefined)
        problems.addForFile(
          'The export does not say which issues are closed. Add state to the fields of gh --json.',
        );

      return draftTask(where, {
        key,
        title: each.title?.trim() ?? '',
        ...splitOffChecklist(each.body ?? ''),
        columnStatus: isClosed ? 'DONE' : 'TODO',
        isCancelled: isClosed && meansCancelled(each.state_reason ?? each.stateReason ?? ''),
        createdAt: times.instant(each.created_at ?? each.createdAt, where),
        updatedAt: times.instant(each.updated_at ?? each.updatedAt, where),
        completedAt: isClosed ? times.instant(closedAt, where) : null,
        creatorName: (each.user ?? each.author)?.login ?? null,
        assignees: each.assignees.map((person) => ({ name: person?.login ?? '', email: null })),
        labels: each.labels.map(({ name, color }) => ({
          name: name ?? '',
          color: color && /^[\da-f]{6}$/i.test(color) ? `#${color.toLowerCase()}` : null,
        })),
        // People choose a day, to which GitHub adds a time.
        milestone: milestone
          ? {
              name: milestone.title ?? '',
              dueDate: times.dateOrInstant(milestone.due_on ?? milestone.dueOn, where)?.slice(0, 10) ?? null,
            }
          : null,
        parent: keysOf([each.parent ?? { url: each.parent_issue_url }]),
        children: keysOf(each.subIssues),
        blockedBy: keysOf(each.blockedBy),
        blocks: keysOf(each.blocking),
        comments: (typeof comments === 'number' ? [] : comments).map(({ body, author, createdAt }) => ({
          text: body ?? '',
          authorName: author?.login ?? null,
          createdAt: times.instant(createdAt, where),
        })),
      });
    });

  if (issues.length < entries.length)
    problems.addForFile(`Left out: ${counted(entries.length - issues.length, 'pull request')}.`);
  if (missingComments)
    problems.addForFile(
      `The export lacks ${counted(missingComments, 'comment')}. The REST API only counts them, and gh --json comments gives them.`,
    );
  if (given.length === DEFAULT_PAGE)
    problems.addForFile(
      `The export has ${DEFAULT_PAGE} entries, as many as GitHub gives unless asked for more. With gh, add --state all and --limit.`,
    );
  const repositories = new Set(tasks.map(({ key }) => /\/(.*)#/.exec(key ?? '')?.[1]));
  return { name: (repositories.size === 1 && [...repositories][0]) || null, tasks };
}
