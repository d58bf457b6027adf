import contentDisposition from 'content-disposition';
import { z } from 'zod';
import { graphql, mutation, query } from '../graphql';
import { computed, reshape } from '../reshape';
import { GUILD, Reply, route, RouteTable } from '../route';
import { id, instant } from '../wire/types';

const USAGE = `${GUILD}/storage-usage`;
const QUEUE = `${GUILD}/ticket-attachment-scan-queue`;
const MALWARE = `${GUILD}/malware-remediation`;
const permission = 'VIEW_WORKSPACE_HEALTH';

const UsageFields = graphql(`
  fragment UsageFields on StorageUsage {
    totalBytes
    limitBytes
    restrictedBytes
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
`);

const CleanupFields = graphql(`
  fragment CleanupFields on CleanupResult {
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
`);

const QueueFields = graphql(`
  fragment QueueFields on ScanQueue {
    scanner
    pending
    retrying
    failed
    oldestPendingAt
    bySource {
      source
      pending
      retrying
      failed
    }
  }
`);

const retrying = z.int().describe('Those of the pending that have been tried before.');
const scanCounts = z.object({ pending: z.int(), retrying, failed: z.int() });

reshape(QueueFields, {
  by_source: computed(z.record(z.string(), scanCounts), ({ bySource }) =>
    Object.fromEntries(bySource.map(({ source, ...counts }) => [source.toLowerCase(), counts])),
  ),
});

/** The operation writes the report, so that what is read and what is downloaded are the same. */
const ExportReport = graphql(`
  query ExportMalwareReport($guildId: ID!, $format: ExportFormat!) {
    guild(id: $guildId) {
      malwareReport {
        export(format: $format)
      }
    }
  }
`);

const incident = z.object({
  source: z.enum(['cloud_file', 'task_attachment', 'ticket_attachment', 'page_asset']),
  id,
  name: z.string(),
  size: z.int(),
  signature: z.string(),
  detected_at: instant,
  uploader_id: id,
});

const report = z
  .object({
    incidents: z.array(incident),
    restricted_count: z.int().describe('Blocked files that the caller may not see.'),
  })
  .meta({ id: 'MalwareReport' });

// Nothing here is cached: the purge of a deleted project frees its files without moving the guild's counter.
export const storageRoutes = new RouteTable('Storage', [
  route.get(USAGE, 'Get storage usage', {
    document: query('guild.storageUsage', UsageFields),
  }),
  route.post(`${USAGE}/cleanup`, 'Clean up storage', {
    example: { body: { items: [{ source: 'cloud_file', id: '{fileId}' }] } },
    document: mutation('storageCleanup', CleanupFields),
  }),
  route.get(QUEUE, 'Get the scan queue', {
    permission,
    document: query('guild.scanQueue', QueueFields),
  }),
  route.post(`${QUEUE}/retry`, 'Retry failed scans', {
    permission,
    document: mutation('scanQueueRetry'),
    wrap: 'requeued',
  }),
  route.get(MALWARE, 'Get the malware report', {
    permission,
    document: ExportReport,
    variables: { format: () => 'JSON' as const },
    response: report,
    answer: ({ guild }) => guild && (JSON.parse(guild.malwareReport.export) as z.output<typeof report>),
  }),
  route.post(`${MALWARE}/export`, 'Export the malware report', {
    permission,
    example: { body: { format: 'csv' } },
    document: ExportReport,
    response: report,
    replies: { 200: { description: 'The report as a download.', type: 'text/csv' } },
    answer: ({ guild }, { fields }) => {
      const [type, extension] = fields.format === 'CSV' ? ['text/csv', 'csv'] : ['application/json', 'json'];
      const headers = {
        'content-type': `${type}; charset=utf-8`,
        'content-disposition': contentDisposition(`malware-incidents.${extension}`),
      };
      return guild && new Reply(200, headers, guild.malwareReport.export);
    },
  }),
]);
