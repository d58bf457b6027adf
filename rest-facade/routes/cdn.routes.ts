import { z } from 'zod';
import { Upload } from '../../src/platform/files/upload';
import { graphql } from '../graphql';
import { route, RouteTable } from '../route';
import { DownloadFields, DownloadFile, sendFile, sendsFile } from '../wire/download';
import { attachment, AttachmentFields, toFile } from '../wire/file';

const OF_TASK = '/tasks/attachments/{guildId}/{taskId}';
const OF_TICKET = '/tickets/attachments/{guildId}/{ticketId}';

export const cdnRoutes = new RouteTable('CDN', [
  route({
    method: 'POST',
    base: 'cdn',
    path: OF_TASK,
    summary: 'Attach a file to a task',
    status: 201,
    permission: 'EDIT_TASKS',
    accepts: ['multipart'],
    response: attachment,
    document: graphql(
      `
        mutation AttachToTask($guildId: ID!, $taskId: ID!, $file: Upload!) {
          taskAttachmentUpload(guildId: $guildId, taskId: $taskId, file: $file) {
            ...AttachmentFields
          }
        }
      `,
      [AttachmentFields],
    ),
    variables: ({ path, request }) => ({ ...path, file: new Upload(request) }),
    answer: (data) => toFile(data.taskAttachmentUpload),
  }),
  route({
    method: 'GET',
    base: 'cdn',
    path: `${OF_TASK}/{attachmentId}`,
    summary: "Download a task's attachment",
    permission: 'VIEW_TASKS',
    ...sendsFile,
    document: DownloadFile,
    variables: ({ path }) => ({
      guildId: path.guildId,
      source: 'TASK_ATTACHMENT' as const,
      parentId: path.taskId,
      id: path.attachmentId,
    }),
    answer: (data, call) => sendFile(data.download, call),
  }),
  route({
    method: 'DELETE',
    base: 'cdn',
    path: `${OF_TASK}/{attachmentId}`,
    summary: "Delete a task's attachment",
    permission: 'EDIT_TASKS',
    document: graphql(`
      mutation DetachFromTask($guildId: ID!, $taskId: ID!, $attachmentId: ID!) {
        taskAttachmentDelete(guildId: $guildId, taskId: $taskId, id: $attachmentId)
      }
    `),
  }),
  route({
    method: 'POST',
    base: 'cdn',
    path: OF_TICKET,
    summary: 'Attach a file to a ticket',
    status: 201,
    permission: 'MANAGE_TICKETS',
    accepts: ['multipart'],
    response: attachment,
    document: graphql(
      `
        mutation AttachToTicket($guildId: ID!, $ticketId: ID!, $file: Upload!) {
          ticketAttachmentUpload(guildId: $guildId, ticketId: $ticketId, file: $file) {
            ...AttachmentFields
          }
        }
      `,
      [AttachmentFields],
    ),
    variables: ({ path, request }) => ({ ...path, file: new Upload(request) }),
    answer: (data) => toFile(data.ticketAttachmentUpload),
  }),
  route({
    method: 'GET',
    base: 'cdn',
    path: `${OF_TICKET}/{ticketAttachmentId}`,
    summary: "Download a ticket's attachment",
    permission: 'MANAGE_TICKETS',
    ...sendsFile,
    document: DownloadFile,
    variables: ({ path }) => ({
      guildId: path.guildId,
      source: 'TICKET_ATTACHMENT' as const,
      parentId: path.ticketId,
      id: path.ticketAttachmentId,
    }),
    answer: (data, call) => sendFile(data.download, call),
  }),
  route({
    method: 'DELETE',
    base: 'cdn',
    path: `${OF_TICKET}/{ticketAttachmentId}`,
    summary: "Delete a ticket's attachment",
    permission: 'MANAGE_TICKETS',
    document: graphql(`
      mutation DetachFromTicket($guildId: ID!, $ticketId: ID!, $ticketAttachmentId: ID!) {
        ticketAttachmentDelete(guildId: $guildId, ticketId: $ticketId, id: $ticketAttachmentId)
      }
    `),
  }),
  route({
    method: 'GET',
    base: 'cdn',
    path: '/signed/{guildId}/{fileId}',
    summary: 'Download a file by a signed link',
    public: true,
    query: z.object({ token: z.string().describe("Comes with GraphQL's `downloadUrl`.") }),
    example: { query: { token: '{downloadToken}' } },
    ...sendsFile,
    document: graphql(
      `
        query DownloadSigned($guildId: ID!, $fileId: ID!, $token: String!) {
          signedDownload(guildId: $guildId, id: $fileId, token: $token) {
            ...DownloadFields
          }
        }
      `,
      [DownloadFields],
    ),
    variables: ({ path, query }) => ({ ...path, ...query }),
    answer: (data, call) => sendFile(data.signedDownload, call),
  }),
  route({
    method: 'GET',
    base: 'cdn',
    path: '/pages/assets/{guildId}/{assetId}',
    summary: 'Download a branding image',
    public: true,
    ...sendsFile,
    document: graphql(
      `
        query DownloadPageAsset($guildId: ID!, $assetId: ID!) {
          pageAssetDownload(guildId: $guildId, id: $assetId) {
            ...DownloadFields
          }
        }
      `,
      [DownloadFields],
    ),
    answer: (data, call) => sendFile(data.pageAssetDownload, call, { isPublicImage: true }),
  }),
]);
