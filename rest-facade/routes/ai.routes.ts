import type { ResultOf } from 'gql.tada';
import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { id, instant, named, PROJECT } from '../wire/fields';

const PLANS = {
  NONE: { source: 'free_account', plan: 'free' },
  STARTER: { source: 'starter_seat', plan: 'starter' },
  PRO: { source: 'pro_seat', plan: 'pro' },
} as const;

const role = named(['USER', 'ASSISTANT']);
const sourceType = named(['TASK', 'COMMENT', 'DOCUMENT']);
const summarySource = named(['MODEL', 'EXTRACT']);

const allowance = z.object({
  source: z.enum(Object.values(PLANS).map(({ source }) => source)),
  plan: z.enum(Object.values(PLANS).map(({ plan }) => plan)),
  allowanceTokens: z.int(),
  usedTokens: z.int(),
  reservedTokens: z.int(),
  remainingTokens: z.int(),
  periodStart: instant,
  periodEnd: instant,
  nextResetAt: instant,
  paidSeatId: id.optional(),
});

const AllowanceFields = graphql(`
  fragment AiAllowanceFields on AiAllowance {
    seat
    allowanceTokens
    usedTokens
    reservedTokens
    remainingTokens
    periodStart
    periodEnd
    nextResetAt: periodEnd
    paidSeatId
  }
`);

const toAllowance = ({ seat, ...fields }: ResultOf<typeof AllowanceFields>) => ({
  ...PLANS[seat],
  ...fields,
});

export const aiRoutes = new RouteTable('AI', [
  route({
    method: 'GET',
    path: `${PROJECT}/tasks/{taskId}/comments/summarize`,
    summary: "Summarize a task's comments",
    permission: 'VIEW_TASKS',
    headers: { 'x-ai-operation-id': 'A UUID. For a day, a repeat gets the same answer at no charge.' },
    response: z.object({
      summary: z.string(),
      source: summarySource.out.describe("An extract is a choice of the comments' own sentences."),
      comment_count: z.int(),
      omitted_count: z.int().optional().describe('The oldest comments left unread, in a very long thread.'),
    }),
    document: graphql(`
      query SummarizeComments($guildId: ID!, $projectId: ID!, $taskId: ID!, $operationId: String) {
        commentSummary(guildId: $guildId, projectId: $projectId, taskId: $taskId, operationId: $operationId) {
          summary
          source
          comment_count: commentCount
          omitted_count: omittedCount
        }
      }
    `),
    variables: ({ path, request }) => ({ ...path, operationId: request.get('x-ai-operation-id') }),
    answer: ({ commentSummary: found }) => ({
      ...found,
      source: summarySource.of(found.source),
      omitted_count: found.omitted_count || null,
    }),
  }),
  route({
    method: 'GET',
    path: '/chat/usage',
    summary: 'Get the AI allowance',
    query: z.object({ workspaceId: id.min(1).describe('The guild.') }),
    example: { query: { workspaceId: '{guildId}' } },
    response: allowance,
    document: graphql(
      `
        query GetAiAllowance($workspaceId: ID!) {
          guild(id: $workspaceId) {
            aiAllowance {
              ...AiAllowanceFields
            }
          }
        }
      `,
      [AllowanceFields],
    ),
    variables: ({ query }) => query,
    answer: ({ guild }) => guild && toAllowance(guild.aiAllowance),
  }),
  route({
    method: 'POST',
    path: '/chat/messages',
    summary: 'Ask about a workspace',
    body: z.object({
      workspaceId: id.describe('The guild.'),
      messages: listOf(z.object({ role: role.in, content: z.string() }), 100),
    }),
    example: {
      body: { workspaceId: '{guildId}', messages: [{ role: 'user', content: 'What is due this week?' }] },
    },
    response: z.object({
      message: z.object({ role: z.literal('assistant'), content: z.string() }),
      sources: z
        .array(
          z.object({
            type: sourceType.out,
            id,
            project_id: id,
            task_id: id.optional(),
            title: z.string(),
            snippet: z.string(),
          }),
        )
        .describe('What the model was shown. `[1]` in the answer cites the first.'),
      usage: allowance.extend({ chargedTokens: z.int().describe('What this answer cost.') }),
    }),
    document: graphql(
      `
        query AskAboutWorkspace($workspaceId: ID!, $messages: [ChatMessageInput!]!, $key: String) {
          chatAnswer(guildId: $workspaceId, messages: $messages, idempotencyKey: $key) {
            content
            tokens
            sources {
              type
              id
              project_id: projectId
              task_id: taskId
              title
              snippet
            }
            allowance {
              ...AiAllowanceFields
            }
          }
        }
      `,
      [AllowanceFields],
    ),
    variables: ({ body, request }) => ({ ...body, key: request.get('idempotency-key') }),
    answer: ({ chatAnswer: { content, sources, tokens, allowance } }) => ({
      message: { role: 'assistant' as const, content },
      sources: sources.map((source) => ({ ...source, type: sourceType.of(source.type) })),
      usage: { ...toAllowance(allowance), chargedTokens: tokens },
    }),
  }),
]);
