import type { Guild } from '../entities/guild';
import { ProjectArgs, ProjectRecordArgs } from '../schema/common';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Input,
  Mutation,
  OptionalArg,
  Resolver,
  Root,
} from '../schema/decorators';
import { GuildType } from '../schema/guild';
import {
  TicketConnection,
  TicketCreateInput,
  TicketListArgs,
  TicketType,
  TicketUpdateInput,
} from '../schema/ticket';
import type { Context } from '../src/domain/kernel/context';
import { reading } from '../src/domain/kernel/read';
import {
  createTicket,
  deleteTicket,
  listTickets,
  lookUpTicket,
  updateTicket,
} from '../src/domain/work/tickets/tickets';

// Tickets hang on the guild and not on the project, since managing them does not take sight of the project's board.

@Resolver(() => GuildType)
export class TicketResolver {
  @FieldResolver(
    () => TicketConnection,
    'The tickets of the projects where the caller holds `MANAGE_TICKETS`, by creation.',
  )
  tickets(@Ctx() ctx: Context, @Root() guild: Guild, @Args(() => TicketListArgs) args: TicketListArgs) {
    return reading(ctx, guild.id, (reader) => listTickets(reader, args));
  }

  @FieldResolver(() => TicketType, 'One ticket. Needs `MANAGE_TICKETS`.', { nullable: true })
  ticket(
    @Ctx() ctx: Context,
    @Root() guild: Guild,
    @Arg('id', () => ID, 'The ticket.') id: string,
    @OptionalArg('projectId', () => ID, 'If given, the ticket is found only in this project.')
    projectId?: string | null,
  ) {
    return reading(ctx, guild.id, (reader) => lookUpTicket(reader, id, projectId));
  }

  @Mutation('write', () => TicketType, 'Enters a ticket. Needs `MANAGE_TICKETS`.')
  ticketCreate(
    @Ctx() ctx: Context,
    @Args(() => ProjectArgs) ref: ProjectArgs,
    @Input(() => TicketCreateInput) input: TicketCreateInput,
  ) {
    return createTicket(ctx, ref, input);
  }

  @Mutation('write', () => TicketType, 'Changes a ticket. Needs `MANAGE_TICKETS`.')
  ticketUpdate(
    @Ctx() ctx: Context,
    @Args(() => ProjectRecordArgs) ref: ProjectRecordArgs,
    @Input(() => TicketUpdateInput) input: TicketUpdateInput,
  ) {
    return updateTicket(ctx, ref, input);
  }

  @Mutation(
    'delete',
    () => ID,
    'Deletes a ticket with its files, and returns its id. Needs `MANAGE_TICKETS`.',
  )
  ticketDelete(@Ctx() ctx: Context, @Args(() => ProjectRecordArgs) ref: ProjectRecordArgs) {
    return deleteTicket(ctx, ref);
  }
}
