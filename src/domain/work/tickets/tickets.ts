import { StoredFile } from '../../../../entities/stored-file';
import { Ticket, type TicketStatus } from '../../../../entities/ticket';
import { type Unchecked, validateInput } from '../../../../schema/input';
import { TicketCreateInput, TicketUpdateInput } from '../../../../schema/ticket';
import { AppError } from '../../../platform/errors';
import { forgetChildren } from '../../changes/forget.jobs';
import { apply } from '../../kernel/diff';
import type { PageRequest } from '../../kernel/paging';
import type { Reader } from '../../kernel/reader';
import type { ProjectRecordRef, ProjectRef } from '../../kernel/refs';
import { type ContextOrTransaction, inGuild } from '../../kernel/write';

export interface TicketListRequest extends PageRequest {
  projectId?: string | null;
  status?: TicketStatus | null;
}

/** Of one project, or of all where the caller manages tickets. */
export function listTickets(reader: Reader, { projectId, status, ...page }: TicketListRequest) {
  const project = projectId == null ? undefined : reader.project(projectId, 'MANAGE_TICKETS');
  return reader.page(Ticket, { ...(project && { projectId: project.id }), ...(status && { status }) }, page);
}

export async function lookUpTicket(reader: Reader, id: string, projectId?: string | null) {
  const project = projectId == null ? undefined : reader.project(projectId, 'MANAGE_TICKETS');
  const ticket = await reader.lookUp(Ticket, id);
  return !project || ticket?.projectId === project.id ? ticket : null;
}

export const createTicket = (
  ctx: ContextOrTransaction,
  ref: ProjectRef,
  given: Unchecked<TicketCreateInput>,
) =>
  inGuild(ctx, ref.guildId, (tx) => {
    const project = tx.project(ref.projectId, 'MANAGE_TICKETS');
    if (project.inBin) throw new AppError('PROJECT_IN_BIN', 'A project in the bin takes no new tickets.');
    const ticket = tx.create(Ticket, {
      ...validateInput(TicketCreateInput, given),
      projectId: project.id,
      creatorId: tx.userId,
      createdAt: tx.now,
      updatedAt: tx.now,
    });
    tx.record('ticket.created', ticket);
    return ticket;
  });

export const updateTicket = (
  ctx: ContextOrTransaction,
  ref: ProjectRecordRef,
  given: Unchecked<TicketUpdateInput>,
) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const ticket = await tx.getInProject(Ticket, ref, 'MANAGE_TICKETS');
    const { expectedDescription, expectedTitle, ...patch } = validateInput(TicketUpdateInput, given);
    if (expectedDescription !== undefined && expectedDescription !== ticket.description)
      throw new AppError('VERSION_CONFLICT', 'The details of this ticket have changed. Read it again.');
    if (expectedTitle !== undefined && expectedTitle !== ticket.title)
      throw new AppError('VERSION_CONFLICT', 'The title of this ticket has changed. Read it again.');
    const fields = apply(ticket, patch);
    if (fields.length > 0) {
      ticket.updatedAt = tx.now;
      tx.record('ticket.updated', ticket, { fields });
    }
    return ticket;
  });

export const deleteTicket = (ctx: ContextOrTransaction, ref: ProjectRecordRef) =>
  inGuild(ctx, ref.guildId, async (tx) => {
    const ticket = await tx.getInProject(Ticket, ref, 'MANAGE_TICKETS');
    await forgetChildren(tx, StoredFile, { ticketId: ticket.id });
    return tx.remove('ticket.deleted', ticket);
  });
