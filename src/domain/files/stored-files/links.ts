import { createHmac } from 'node:crypto';
import type { Row } from '../../../../entities/columns';
import type { StoredFile } from '../../../../entities/stored-file';
import { MINUTE } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { sameSecret } from '../../../platform/secrets';
import type { Urls } from '../../../platform/settings';
import type { RecordRef } from '../../kernel/refs';
import type { Services } from '../../kernel/services';

const LINK_MS = 15 * MINUTE;

export const pageAssetUrl = (urls: Urls, guildId: string, id: string) =>
  `${urls.cdn}/pages/assets/${guildId}/${id}`;

/** Where the file is for a caller with a credential. It never changes, so answers that hold it can be cached. */
export function urlOf(
  urls: Urls,
  { source, guildId, id, taskId, ticketId, documentId }: Row<StoredFile>,
): string {
  switch (source) {
    case 'TASK_ATTACHMENT':
      return `${urls.cdn}/tasks/attachments/${guildId}/${taskId}/${id}`;
    case 'TICKET_ATTACHMENT':
      return `${urls.cdn}/tickets/attachments/${guildId}/${ticketId}/${id}`;
    case 'DOCUMENT_IMAGE':
      return `${urls.cdn}/documents/images/${guildId}/${documentId}/${id}`;
    case 'CLOUD_FILE':
      return `${urls.base}/consumer/v1/guilds/${guildId}/files/${id}/content`;
    case 'PAGE_ASSET':
      return pageAssetUrl(urls, guildId, id);
  }
}

function tokenFor({ signingKey }: Services, { guildId, id }: RecordRef, expiry: number): string {
  const signed = JSON.stringify(['download', guildId, id, expiry]);
  return `${expiry}.${createHmac('sha256', signingKey).update(signed).digest('base64url')}`;
}

/** A link that needs no credential, for a caller who may see the file. */
export function signedUrlOf(services: Services, file: RecordRef): string {
  const token = tokenFor(services, file, services.clock.now() + LINK_MS);
  return `${services.urls.cdn}/signed/${file.guildId}/${file.id}?token=${token}`;
}

export function requireSignature(services: Services, file: RecordRef, token: string): void {
  const expiry = Number.parseInt(token);
  if (!sameSecret(token, tokenFor(services, file, expiry)) || expiry <= services.clock.now())
    throw new AppError('NOT_FOUND', 'This link is not valid, or has expired. Ask for a new one.');
}
