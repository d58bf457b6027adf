import { z } from 'zod';
import { graphql } from '../graphql';
import { id, instant, named } from './fields';

const SCAN_STATUSES = ['PENDING', 'CLEAN', 'INFECTED', 'FAILED', 'UNSCANNED'] as const;

export const scanStatus = named(SCAN_STATUSES);

export const fileSource = named(['CLOUD_FILE', 'TASK_ATTACHMENT', 'TICKET_ATTACHMENT', 'PAGE_ASSET']);

export const attachment = z
  .object({
    id,
    name: z.string(),
    size: z.int(),
    content_type: z.string(),
    url: z.string().describe('Takes the same credential as the API.'),
    uploader_id: id,
    created_at: instant,
    scan_status: scanStatus.out,
  })
  .meta({ id: 'Attachment' });

export const AttachmentFields = graphql(`
  fragment AttachmentFields on File {
    id
    name
    size
    content_type: contentType
    url
    uploader_id: uploaderId
    created_at: createdAt
    scan_status: scanStatus
  }
`);

export const toFile = <T extends { scan_status: (typeof SCAN_STATUSES)[number] }>(
  node: T,
): Omit<T, 'scan_status'> & { scan_status: string } => ({
  ...node,
  scan_status: scanStatus.of(node.scan_status),
});
