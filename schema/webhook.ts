import { DELIVERY_OUTCOMES } from '../entities/webhook';
import { typePatterns } from './change';
import { connectionOf, PageArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { clearable, id, requiredText, webUrl } from './rules';
import { DateTime } from './scalars';

const DeliveryOutcome = enumOf(
  'DeliveryOutcome',
  'What came of an attempt. After `STOPPED` nothing is sent until the URL is set anew.',
  DELIVERY_OUTCOMES,
);

@ObjectType('One attempt to deliver a message to a webhook.')
export class WebhookDeliveryType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => ID, 'The `webhook-id`, which every attempt at one message shares.') messageId!: string;
  @Optional(() => ID, 'The project whose logging webhook it went to.') projectId?: string;
  @Field(() => String, 'What it told of, such as `task.created`.') type!: string;
  @Field(() => Int, 'Which attempt this was, from 1.') attempt!: number;
  @Field(() => DeliveryOutcome, 'What came of it.') outcome!: string;
  @Optional(() => Int, "The receiver's HTTP status, if it answered.") statusCode?: number;
  @Optional(() => String, 'What went wrong, where the status does not say.') error?: string;
  @Field(() => Int, 'How long the request took.') durationMs!: number;
  @Field(() => DateTime, 'When it ended.') at!: string;
}

export const WebhookDeliveryConnection = connectionOf('WebhookDelivery', () => WebhookDeliveryType);

@ObjectType('A subscriber that is sent, over HTTP, the changes that its maker may see.')
export class WebhookType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => String, 'Where it posts.') url!: string;
  @Field(() => [String], 'The types of change that it is sent. None means all.') eventTypes!: string[];
  @Optional(() => ID, 'The project that it keeps to.') projectId?: string;
  @Optional(() => String, 'What it selects of each `Change`; null for the default.') selection?: string;
  @Field(() => ID, 'The member whose rights it has.') creatorId!: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
}

@ObjectType('A webhook with the secret that signs its deliveries, which is shown only this once.')
export class WebhookWithSecretType {
  @Field(() => WebhookType, 'The webhook.') webhook!: WebhookType;
  @Field(() => String, 'Verifies its deliveries.') secret!: string;
}

@InputType('Changes to a webhook. What is left out is kept.')
export class WebhookUpdateInput {
  @Optional(() => String, 'Where it posts.', webUrl) url?: string;
  @Optional(
    () => [String],
    'Types of change such as `task.created` or `task.*`. None means all.',
    typePatterns,
  )
  eventTypes?: string[];
  @Optional(() => ID, 'Keeps it to one project.', clearable(id)) projectId?: string | null;
  @Optional(
    () => String,
    "A selection on `Change`, whose answer is the payload's `data`. By default, the record's plain fields.",
    clearable(requiredText(10_000)),
  )
  selection?: string | null;
}

@InputType('A new webhook.')
export class WebhookCreateInput extends WebhookUpdateInput {
  @Field(() => String, 'Where it posts.', webUrl) override url!: string;
}

@ArgsType()
export class WebhookDeliveryArgs extends PageArgs {
  @Optional(() => ID, "Only this project's webhook, which needs `MANAGE_PROJECTS` there instead.")
  projectId?: string | null;
}
