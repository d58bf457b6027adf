import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql, mutation } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const permission = 'MANAGE_SETTINGS';

const KeyFields = graphql(`
  fragment KeyFields on CodeHostKey {
    code_host_key: key
    url
  }
`);

const commit = z.object({
  id: z.string(),
  message: z.string(),
  url: z.string().nullish(),
  author: z.object({ name: z.string().nullish() }).nullish(),
});

const repository = z.object({ default_branch: z.string().nullish() }).nullish().catch(null);

/** What GitHub's and GitLab's push events share. Their other events, such as a ping, have no commits. */
const push = z.object({
  commits: listOf(commit, 2048).nullish(),
  ref: z.string().nullish().catch(null),
  repository,
  project: repository,
});

function isToOtherBranch({ ref, repository, project }: z.output<typeof push>): boolean {
  const main = repository?.default_branch ?? project?.default_branch;
  return !!ref && !!main && ref !== `refs/heads/${main}`;
}

/** Unless told otherwise, GitHub sends the JSON inside a form. */
function unwrapForm(body: z.input<typeof push>, check: z.RefinementCtx): unknown {
  const { payload } = Object(body) as { payload?: unknown };
  try {
    return typeof payload === 'string' ? JSON.parse(payload) : body;
  } catch {
    check.addIssue({ code: 'custom', path: ['payload'], message: 'must be valid JSON' });
    return z.NEVER;
  }
}

export const codeHostRoutes = new RouteTable('Webhooks', [
  route.post(`${GUILD}/code-host-key`, 'Make a new code-host key', {
    permission,
    document: mutation('codeHostKeyCreate', KeyFields),
  }),
  route.delete(`${GUILD}/code-host-key`, 'Delete the code-host key', {
    permission,
    document: mutation('codeHostKeyDelete'),
  }),
  route.post('/code-host/{codeHostKey}', 'Receive a push event from GitHub or GitLab', {
    public: true,
    accepts: ['json', 'form'],
    // The most that GitHub sends.
    largeBytes: 25 * 1024 * 1024,
    example: {
      body: {
        commits: [{ id: '9fceb02d0ae598e95dc970b74767f19372d61af8', message: 'Fix the login form, #1' }],
      },
    },
    document: mutation('codeHostPush'),
    body: z.preprocess(unwrapForm, push),
    variables: {
      otherBranch: ({ fields }) => isToOtherBranch(fields),
      commits: ({ fields }) =>
        (fields.commits ?? []).map((commit) => ({ ...commit, author: commit.author?.name ?? null })),
    },
    wrap: 'noted',
  }),
]);
