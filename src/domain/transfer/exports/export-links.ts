import { createHmac } from 'node:crypto';
import { MINUTE } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import { sameSecret } from '../../../platform/secrets';
import type { Services } from '../../kernel/services';
import type { TaskListRequest } from '../../work/tasks/read-tasks';

// An operation decides on an export, and the transport streams it. What passes between them is a signed token.

const LINK_MS = 15 * MINUTE;

/** What to export, and under whose credential. */
export type ExportOrder = { guildId: string; credentialId: string; name: string } & (
  { kind: 'archive'; projectId?: string } | { kind: 'csv'; list: TaskListRequest }
);

const signatureOf = ({ signingKey }: Services, text: string) =>
  createHmac('sha256', signingKey).update(`export ${text}`).digest('base64url');

export function tokenOf(services: Services, order: ExportOrder): string {
  const json = JSON.stringify([services.clock.now() + LINK_MS, order]);
  const text = Buffer.from(json).toString('base64url');
  return `${text}.${signatureOf(services, text)}`;
}

export const badLink = () =>
  new AppError('NOT_FOUND', 'This link is not valid, or has expired. Ask for a new one.');

export function orderIn(services: Services, token: string): ExportOrder {
  const [text = '', signature = ''] = token.split('.');
  if (!sameSecret(signature, signatureOf(services, text))) throw badLink();
  const [expiry, order] = JSON.parse(Buffer.from(text, 'base64url').toString()) as [number, ExportOrder];
  if (expiry <= services.clock.now()) throw badLink();
  return order;
}
