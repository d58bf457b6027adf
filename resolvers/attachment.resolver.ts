import type { Task } from '../entities/task';
import type { Ticket } from '../entities/ticket';
import { GuildArgs, RecordArgs } from '../schema/common';
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from '../schema/decorators';
import { FileArg, FileType } from '../schema/file';
import { TaskType } from '../schema/task';
import { TicketType } from '../schema/ticket';
import { attachFile, attachmentsOf } from '../src/domain/files/stored-files/attachments';
import { deleteFile, type Upload } from '../src/domain/files/stored-files/files';
import type { Context } from '../src/domain/kernel/context';
import { loader } from './loader';

const ofTasks = loader(attachmentsOf('TASK_ATTACHMENT'), (file) => file.taskId ?? []);
const ofTickets = loader(attachmentsOf('TICKET_ATTACHMENT'), (file) => file.ticketId ?? []);

/** A ticket keeps no count of its files. This lets a page of tickets have one statement. */
const ROWS_A_TICKET = 100;

const TaskArg = () => Arg('taskId', () => ID, 'The task.');
const TicketArg = () => Arg('ticketId', () => ID, 'The ticket.');

@Resolver(() => TaskType)
export class TaskAttachmentsResolver {
  @FieldResolver(() => [FileType], 'Its files, oldest first: 500 at most.')
  attachments(@Ctx() ctx: Context, @Root() task: Task) {
    return task.attachmentCount === 0 ? [] : ofTasks.many(ctx, task.guildId, [task.id], task.attachmentCount);
  }

  @Mutation('write', () => FileType, 'Attaches a file to a task. Needs `EDIT_TASKS` and a paid seat.')
  taskAttachmentUpload(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) { guildId }: GuildArgs,
    @TaskArg() parentId: string,
    @FileArg() file: Upload,
  ) {
    return attachFile(ctx, { guildId, source: 'TASK_ATTACHMENT', parentId }, file);
  }

  @Mutation('delete', () => ID, "Deletes a task's attachment, and returns its id. Needs `EDIT_TASKS`.")
  taskAttachmentDelete(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @TaskArg() parentId: string,
  ) {
    return deleteFile(ctx, { ...ref, source: 'TASK_ATTACHMENT', parentId });
  }
}

@Resolver(() => TicketType)
export class TicketAttachmentsResolver {
  @FieldResolver(() => [FileType], 'Its files, oldest first: 500 at most.')
  attachments(@Ctx() ctx: Context, @Root() ticket: Ticket) {
    return ofTickets.many(ctx, ticket.guildId, [ticket.id], ROWS_A_TICKET);
  }

  @Mutation('write', () => FileType, 'Attaches a file to a ticket. Needs `MANAGE_TICKETS` and a paid seat.')
  ticketAttachmentUpload(
    @Ctx() ctx: Context,
    @Args(() => GuildArgs) { guildId }: GuildArgs,
    @TicketArg() parentId: string,
    @FileArg() file: Upload,
  ) {
    return attachFile(ctx, { guildId, source: 'TICKET_ATTACHMENT', parentId }, file);
  }

  @Mutation('delete', () => ID, "Deletes a ticket's attachment, and returns its id. Needs `MANAGE_TICKETS`.")
  ticketAttachmentDelete(
    @Ctx() ctx: Context,
    @Args(() => RecordArgs) ref: RecordArgs,
    @TicketArg() parentId: string,
  ) {
    return deleteFile(ctx, { ...ref, source: 'TICKET_ATTACHMENT', parentId });
  }
}
