import { mutation, query } from '../graphql';
import { route, RouteTable } from '../route';
import { DownloadFields, downloads, sendFile, sendsFile } from '../wire/download';
import { Attachment } from '../wire/file';

const OF_TASK = '/tasks/attachments/{guildId}/{taskId}';
const OF_TICKET = '/tickets/attachments/{guildId}/{ticketId}';
const OF_DOCUMENT = '/documents/images/{guildId}/{documentId}';

export const cdnRoutes = new RouteTable('CDN', [
  route.post(OF_TASK, 'Attach a file to a task', {
    base: 'cdn',
    status: 201,
    permission: 'EDIT_TASKS',
    document: mutation('taskAttachmentUpload', Attachment),
  }),
  route.get(`${OF_TASK}/{attachmentId}`, "Download a task's attachment", {
    base: 'cdn',
    permission: 'VIEW_TASKS',
    ...downloads('TASK_ATTACHMENT', 'taskId'),
  }),
  route.delete(`${OF_TASK}/{attachmentId}`, "Delete a task's attachment", {
    base: 'cdn',
    permission: 'EDIT_TASKS',
    document: mutation('taskAttachmentDelete'),
  }),
  route.post(OF_TICKET, 'Attach a file to a ticket', {
    base: 'cdn',
    status: 201,
    permission: 'MANAGE_TICKETS',
    document: mutation('ticketAttachmentUpload', Attachment),
  }),
  route.get(`${OF_TICKET}/{ticketAttachmentId}`, "Download a ticket's attachment", {
    base: 'cdn',
    permission: 'MANAGE_TICKETS',
    ...downloads('TICKET_ATTACHMENT', 'ticketId'),
  }),
  route.delete(`${OF_TICKET}/{ticketAttachmentId}`, "Delete a ticket's attachment", {
    base: 'cdn',
    permission: 'MANAGE_TICKETS',
    document: mutation('ticketAttachmentDelete'),
  }),
  route.get('/signed/{guildId}/{fileId}', 'Download a file by a signed link', {
    base: 'cdn',
    public: true,
    example: { query: { token: '{downloadToken}' } },
    ...sendsFile,
    document: query('signedDownload', DownloadFields),
    answer: sendFile,
  }),
  route.get('/pages/assets/{guildId}/{assetId}', 'Download a branding image', {
    base: 'cdn',
    public: true,
    ...sendsFile,
    document: query('pageAssetDownload', DownloadFields),
    answer: (image, call) => sendFile(image, call, { isImage: true, isPublic: true }),
  }),
  route.post(OF_DOCUMENT, 'Add an image to a document', {
    base: 'cdn',
    status: 201,
    permission: 'MANAGE_DOCUMENTS',
    document: mutation('documentImageUpload', Attachment),
  }),
  route.get(`${OF_DOCUMENT}/{imageId}`, "Download a document's image", {
    base: 'cdn',
    public: 'or signed in',
    ...sendsFile,
    document: query('documentImageDownload', DownloadFields),
    // No shared cache may keep it, since its document can be made private again.
    answer: (image, call) => sendFile(image, call, { isImage: true }),
  }),
  route.delete(`${OF_DOCUMENT}/{imageId}`, "Delete a document's image", {
    base: 'cdn',
    permission: 'MANAGE_DOCUMENTS',
    document: mutation('documentImageDelete'),
  }),
]);
