import { TICKET_STATUSES, type TicketStatus } from '../entities/ticket';
import { connectionOf, PageArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { anyText, clearable, email, name } from './rules';
import { DateTime } from './scalars';

const TicketStatusEnum = enumOf('TicketStatus', 'Where a ticket stands.', TICKET_STATUSES);

@ObjectType('A request from outside, kept in a project. Seen and changed with `MANAGE_TICKETS`.')
export class TicketType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ID, 'Its project.') projectId!: string;
  @Field(() => String, 'What it is about.') title!: string;
  @Optional(() => String, 'The address of whoever reported it.') reporterEmail?: string;
  @Field(() => TicketStatusEnum, 'Where it stands.') status!: string;
  @Field(() => ID, 'Who entered it.') creatorId!: string;
  @Field(() => DateTime, 'When it was entered.') createdAt!: string;
  @Field(() => DateTime, 'When it last changed.') updatedAt!: string;
}

export const TicketConnection = connectionOf('Ticket', () => TicketType);

@ArgsType()
export class TicketListArgs extends PageArgs {
  @Optional(() => ID, 'Keeps to one project.') projectId?: string | null;
  @Optional(() => TicketStatusEnum, 'Keeps to one status.') status?: TicketStatus | null;
}

const details = clearable(anyText(50_000));

@InputType('A new ticket.')
export class TicketCreateInput {
  @Field(() => String, 'What it is about.', name) title!: string;
  @Optional(() => String, 'The details.', details) description?: string | null;
  @Optional(() => String, 'The address of whoever reported it.', clearable(email)) reporterEmail?:
    string | null;
  @Optional(() => TicketStatusEnum, '`OPEN` if left out.') status?: keyof typeof TicketStatusEnum;
}

@InputType('Changes to a ticket. What is left out is kept.')
export class TicketUpdateInput {
  @Optional(() => String, 'What it is about.', name) title?: string;
  @Optional(() => String, 'The details.', details) description?: string | null;
  @Optional(() => String, 'The address of whoever reported it.', clearable(email)) reporterEmail?:
    string | null;
  @Optional(() => TicketStatusEnum, 'Where it stands.') status?: keyof typeof TicketStatusEnum;
  @Optional(
    () => String,
    'The details that were seen, or `null` for none. If they are others now, the answer is `VERSION_CONFLICT`.',
    details,
  )
  expectedDescription?: string | null;
  @Optional(
    () => String,
    'The title that was seen. If it is another now, the answer is `VERSION_CONFLICT`.',
    name,
  )
  expectedTitle?: string;
}
