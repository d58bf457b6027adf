import { DELIVERY_OUTCOMES } from '../entities/webhook';
import { connectionOf, PageArgs } from './common';
import { ArgsType, enumOf, Field, ID, Int, ObjectType, Optional } from './decorators';
import { DateTime } from './scalars';

const DeliveryOutcome = enumOf(
  'DeliveryOutcome',
  'What came of an attempt. After `STOPPED` nothing is sent until the URL is set anew.',
  DELIVERY_OUTCOMES,
);

@ObjectType('One attempt to deliver a message to a logging webhook.')
export class WebhookDeliveryType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ID, 'The `webhook-id`, which every attempt at one message shares.') messageId!: string;
  @Optional(() => ID, "The project whose webhook it went to; null for the guild's.") projectId?: string;
  @Field(() => String, 'What it told of, such as `task.created`.') type!: string;
  @Field(() => Int, 'Which attempt this was, from 1.') attempt!: number;
  @Field(() => DeliveryOutcome, 'What came of it.') outcome!: string;
  @Optional(() => Int, "The receiver's HTTP status, if it answered.") statusCode?: number;
  @Optional(() => String, 'What went wrong, where the status does not say.') error?: string;
  @Field(() => Int, 'How long the request took.') durationMs!: number;
  @Field(() => DateTime, 'When it ended.') at!: string;
}

export const WebhookDeliveryConnection = connectionOf('WebhookDelivery', () => WebhookDeliveryType);

@ArgsType()
export class WebhookDeliveryArgs extends PageArgs {
  @Optional(() => ID, "Only this project's webhook, which needs `MANAGE_PROJECTS` there instead.")
  projectId?: string | null;
}
