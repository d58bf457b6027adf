import { z } from 'zod';
import { graphql, query, type ResultOf } from '../graphql';
import { computed, reshape } from '../reshape';
import { PROJECT, route, RouteTable } from '../route';
import { SearchResultFields } from '../wire/search-result';
import { id, instant } from '../wire/types';

const PLANS = {
  NONE: { source: 'free_account', plan: 'free' },
  STARTER: { source: 'starter_seat', plan: 'starter' },
  PRO: { source: 'pro_seat', plan: 'pro' },
} as const;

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
  fragment AllowanceFields on AiAllowance {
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

const SummaryFields = graphql(`
  fragment SummaryFields on CommentSummary {
    summary
    source
    commentCount
    omittedCount
  }
`);

reshape(SummaryFields, {
  omitted_count: computed(z.int().optional(), (found) => found.omittedCount || null),
});

const AnswerFields = graphql(
  `
    fragment AnswerFields on ChatAnswer {
      message: content
      sources {
        ...SearchResultFields
      }
      usage: allowance {
        ...AllowanceFields
      }
      tokens
    }
  `,
  [SearchResultFields, AllowanceFields],
);

const message = z.object({ role: z.literal('assistant'), content: z.string() });
const usage = allowance.extend({ chargedTokens: z.int().describe('What this answer cost.') });

reshape(AnswerFields, {
  message: computed(message, (answer) => ({ role: 'assistant' as const, content: answer.message })),
  usage: computed(usage, (answer) => ({ ...toAllowance(answer.usage), chargedTokens: answer.tokens })),
  tokens: null,
});

export const aiRoutes = new RouteTable('AI', [
  route.get(`${PROJECT}/tasks/{taskId}/comments/summarize`, "Summarize a task's comments", {
    permission: 'VIEW_TASKS',
    headers: { 'x-ai-operation-id': 'A UUID. For a day, a repeat gets the same answer at no charge.' },
    document: query('commentSummary', SummaryFields),
    variables: { operationId: ({ request }) => request.get('x-ai-operation-id') },
  }),
  route.get('/chat/usage', 'Get the AI allowance', {
    example: { query: { workspaceId: '{guildId}' } },
    document: query('guild.aiAllowance', AllowanceFields),
    names: { id: 'workspaceId' },
    reads: { workspaceId: id.min(1) },
    response: allowance,
    answer: toAllowance,
  }),
  route.post('/chat/messages', 'Ask about a workspace', {
    example: {
      body: { workspaceId: '{guildId}', messages: [{ role: 'user', content: 'What is due this week?' }] },
    },
    document: query('chatAnswer', AnswerFields),
    names: { guildId: 'workspaceId' },
    variables: { idempotencyKey: ({ request }) => request.get('idempotency-key') },
  }),
]);
