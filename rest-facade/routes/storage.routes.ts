import contentDisposition from 'content-disposition';
import { z } from 'zod';
import { listOf } from '../../src/platform/validation';
import { graphql } from '../graphql';
import { Reply, route, RouteTable } from '../route';
import { GUILD, id, instant, named } from '../wire/fields';
import { fileSource } from '../wire/file';

const USAGE = `${GUILD}/storage-usage`;
const QUEUE = `${GUILD}/ticket-attachment-scan-queue`;
const MALWARE = `${GUILD}/malware-remediation`;

const scanner = named(['READY', 'UNREACHABLE', 'NOT_CONFIGURED']);
const format = named(['JSON', 'CSV']);
const EXPORT_TYPES = { JSON: 'application/json', CSV: 'text/csv' };

const item = z.object({ source: fileSource.out, id });

const scanCounts = z.object({
  pending: z.int(),
  retrying: z.int().describe('Those of the pending that have been tried before.'),
  failed: z.int(),
});

const report = z
  .object({
    incidents: z.array(
      item.extend({
        name: z.string(),
        size: z.int(),
        signature: z.string(),
        detected_at: instant,
        uploader_id: id,
      }),
    ),
    restricted_count: z.int().describe('Blocked files that the caller may not see.'),
  })
  .meta({ id: 'MalwareReport' });

const spellSource = <T extends { source: Parameters<typeof fileSource.of>[0] }>(
  node: T,
): Omit<T, 'source'> & { source: string } => ({ ...node, source: fileSource.of(node.source) });

// Nothing here is cached: the purge of a deleted project frees its files without moving the guild's counter.
export const storageRoutes = new RouteTable('Storage', [
  route({
    method: 'GET',
    path: USAGE,
    summary: 'Get storage usage',
    response: z.object({
      total_bytes: z.int(),
      limit_bytes: z.int(),
      restricted_bytes: z.int().describe('What the caller may not see.'),
      sources: z.array(
        z.object({
          source: fileSource.out,
          bytes: z.int(),
          count: z.int(),
          items: z.array(z.object({ id, name: z.string(), size: z.int() })).describe('The 100 largest.'),
        }),
      ),
    }),
    document: graphql(`
      query GetStorageUsage($guildId: ID!) {
        guild(id: $guildId) {
          storageUsage {
            total_bytes: totalBytes
            limit_bytes: limitBytes
            restricted_bytes: restrictedBytes
            sources {
              source
              bytes
              count
              items {
                id
                name
                size
              }
            }
          }
        }
      }
    `),
    answer: ({ guild }) =>
      guild && { ...guild.storageUsage, sources: guild.storageUsage.sources.map(spellSource) },
  }),
  route({
    method: 'POST',
    path: `${USAGE}/cleanup`,
    summary: 'Clean up storage',
    body: z.object({ items: listOf(z.object({ source: fileSource.in, id }), 500) }),
    example: { body: { items: [{ source: 'cloud_file', id: '{fileId}' }] } },
    response: z.object({
      deleted: z.array(item),
      failed: z.array(item.extend({ code: z.string() })),
      freed_bytes: z.int(),
    }),
    document: graphql(`
      mutation CleanUpStorage($guildId: ID!, $input: CleanupInput!) {
        storageCleanup(guildId: $guildId, input: $input) {
          deleted {
            source
            id
          }
          failed {
            source
            id
            code
          }
          freedBytes
        }
      }
    `),
    variables: ({ path, body }) => ({ ...path, input: body }),
    answer: ({ storageCleanup: { deleted, failed, freedBytes } }) => ({
      deleted: deleted.map(spellSource),
      failed: failed.map(spellSource),
      freed_bytes: freedBytes,
    }),
  }),
  route({
    method: 'GET',
    path: QUEUE,
    summary: 'Get the scan queue',
    permission: 'VIEW_WORKSPACE_HEALTH',
    response: scanCounts.extend({
      scanner: scanner.out,
      oldest_pending_at: instant.optional(),
      by_source: z.record(z.string(), scanCounts),
    }),
    document: graphql(`
      query GetScanQueue($guildId: ID!) {
        guild(id: $guildId) {
          scanQueue {
            scanner
            pending
            retrying
            failed
            oldest_pending_at: oldestPendingAt
            by_source: bySource {
              source
              pending
              retrying
              failed
            }
          }
        }
      }
    `),
    answer: ({ guild }) =>
      guild && {
        ...guild.scanQueue,
        scanner: scanner.of(guild.scanQueue.scanner),
        by_source: Object.fromEntries(
          guild.scanQueue.by_source.map(({ source, ...counts }) => [fileSource.of(source), counts]),
        ),
      },
  }),
  route({
    method: 'POST',
    path: `${QUEUE}/retry`,
    summary: 'Retry failed scans',
    permission: 'VIEW_WORKSPACE_HEALTH',
    response: z.object({ requeued: z.int() }),
    document: graphql(`
      mutation RetryScans($guildId: ID!) {
        requeued: scanQueueRetry(guildId: $guildId)
      }
    `),
    answer: (data) => data,
  }),
  route({
    method: 'GET',
    path: MALWARE,
    summary: 'Get the malware report',
    permission: 'VIEW_WORKSPACE_HEALTH',
    response: report,
    document: graphql(`
      query GetMalwareReport($guildId: ID!) {
        guild(id: $guildId) {
          malwareReport {
            export(format: JSON)
          }
        }
      }
    `),
    answer: ({ guild }) => guild && (JSON.parse(guild.malwareReport.export) as z.output<typeof report>),
  }),
  route({
    method: 'POST',
    path: `${MALWARE}/export`,
    summary: 'Export the malware report',
    permission: 'VIEW_WORKSPACE_HEALTH',
    body: z.object({ format: format.in }),
    example: { body: { format: 'csv' } },
    response: report,
    replies: { 200: { description: 'The report as a download.', type: EXPORT_TYPES.CSV } },
    document: graphql(`
      query ExportMalwareReport($guildId: ID!, $format: ExportFormat!) {
        guild(id: $guildId) {
          malwareReport {
            export(format: $format)
          }
        }
      }
    `),
    variables: ({ path, body }) => ({ ...path, ...body }),
    answer: ({ guild }, { body }) => {
      const headers = {
        'content-type': `${EXPORT_TYPES[body.format]}; charset=utf-8`,
        'content-disposition': contentDisposition(`malware-incidents.${format.of(body.format)}`),
      };
      return guild && new Reply(200, headers, guild.malwareReport.export);
    },
  }),
]);
