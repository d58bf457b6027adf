import { MINUTE } from '../../../platform/clock';
import { AppError } from '../../../platform/errors';
import type { Services } from '../../kernel/services';
import { SignedToken } from '../../kernel/signed-token';
import type { TaskListRequest } from '../../work/tasks/read-tasks';

// An operation decides on an export, and the transport streams it. What passes between them is a signed token.

/** What to export, and under whose credential. */
export type ExportOrder = { guildId: string; credentialId: string; name: string } & (
  { kind: 'archive'; projectId?: string } | { kind: 'csv'; list: TaskListRequest }
);

const orders = new SignedToken<ExportOrder>('export', 15 * MINUTE);

export const tokenOf = (services: Services, order: ExportOrder) => orders.issue(services, order);

export const badLink = () =>
  new AppError('NOT_FOUND', 'This link is not valid, or has expired. Ask for a new one.');

export function orderIn(services: Services, token: string): ExportOrder {
  const order = orders.read(services, token);
  if (!order) throw badLink();
  return order;
}
