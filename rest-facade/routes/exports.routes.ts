import { z } from 'zod';
import { graphql, query, type ResultOf } from '../graphql';
import { type Call, GUILD, Reply, route, RouteTable } from '../route';
import { dispositionOf } from '../wire/download';
import { TASK_FILTERS, taskListQuery } from '../wire/task-page';

const ExportFields = graphql(`
  fragment ExportFields on Export {
    name
    contentType
    token
  }
`);

async function sendExport(
  { name, contentType, token }: ResultOf<typeof ExportFields>,
  { request, session }: Pick<Call, 'request' | 'session'>,
) {
  const headers = { 'content-type': contentType, 'content-disposition': dispositionOf(name) };
  return new Reply(200, headers, request.method === 'HEAD' ? undefined : await session.openExport(token));
}

export const exportRoutes = new RouteTable('Import and export', [
  route.get(`${GUILD}/export`, 'Export a guild', {
    document: query('guild.export', ExportFields),
    query: ['projectId'],
    replies: { 200: { description: 'A gzipped tar file.', type: 'application/gzip' } },
    answer: sendExport,
  }),
  route.get(`${GUILD}/tasks/export`, 'Export tasks as CSV', {
    example: { query: { format: 'csv', due_from: '2027-01-01' } },
    document: query('guild.tasksExport', ExportFields),
    ...taskListQuery,
    query: ['orderBy', 'direction', 'bin', ...TASK_FILTERS],
    reads: {
      format: z
        .string()
        .toLowerCase()
        .pipe(z.enum(['csv']))
        .optional()
        .describe('`csv`, the only one.'),
    },
    replies: { 200: { description: 'The tasks, in UTF-8.', type: 'text/csv' } },
    answer: sendExport,
  }),
  route.get('/exports', 'Download an export by its link', {
    base: 'cdn',
    public: true,
    example: { query: { token: '{exportToken}' } },
    document: query('exportByToken', ExportFields),
    replies: { 200: { description: 'The archive or the CSV file.', type: '*/*' } },
    answer: sendExport,
  }),
]);
