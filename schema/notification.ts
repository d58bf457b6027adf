import { z } from 'zod';
import { NOTIFICATION_KINDS, type NotificationKind as Kind } from '../entities/notification';
import { listOf } from '../src/platform/validation';
import { connectionOf, PageArgs } from './common';
import { ArgsType, enumOf, Field, ID, InputType, ObjectType, Optional } from './decorators';
import { idList, ignoreNull, uuid } from './rules';
import { DateTime } from './scalars';

const NotificationKind = enumOf('NotificationKind', 'Why a member is told.', NOTIFICATION_KINDS);

@ObjectType("An item of the caller's inbox.")
export class NotificationType {
  @Field(() => ID, 'Its id.') id!: string;
  @Field(() => NotificationKind, 'Why they are told.') kind!: string;
  @Field(() => DateTime, 'When it happened.') at!: string;
  @Field(() => Boolean, 'Whether they have marked it as read.') read!: boolean;
  @Field(() => String, 'What the task, document, event or booking is now called.') title!: string;
  @Optional(() => ID, 'Who did it; null if the service or a guest did.') actorId?: string;
  @Optional(() => ID, 'The task that it is about.') taskId?: string;
  @Optional(() => ID, 'The comment on that task.') commentId?: string;
  @Optional(() => ID, 'The document that it is about.') documentId?: string;
  @Optional(() => ID, 'The event that it is about.') eventId?: string;
  @Optional(() => ID, 'The booking that it is about.') bookingId?: string;
}

export const NotificationConnection = connectionOf('Notification', () => NotificationType);

@ArgsType()
export class InboxArgs extends PageArgs {
  @Optional(() => Boolean, 'Keeps to those that are unread or, if false, read.') unread?: boolean | null;
}

@InputType('Which notifications to mark.')
export class MarkReadInput {
  @Optional(() => [ID], 'All of them if left out. Unknown ids are passed over.', ignoreNull(idList(uuid)))
  ids?: string[];
  @Optional(() => Boolean, 'False marks them as unread again.', ignoreNull(z.boolean())) read?: boolean;
}

const BY_CHAT = 'The kinds that go as direct messages, if their chat account is linked.';
const BY_MAIL = 'The kinds that go by mail, unless they have gone by chat.';

@ObjectType('What the caller is sent, beside their inbox.')
export class NotificationSettingsType {
  @Field(() => [NotificationKind], BY_CHAT) chat!: Kind[];
  @Field(() => [NotificationKind], BY_MAIL) mail!: Kind[];
}

const kinds = listOf(z.enum(NOTIFICATION_KINDS), 100);

@InputType('Changes to what the caller is sent. What is left out is kept.')
export class NotificationSettingsInput {
  @Optional(() => [NotificationKind], BY_CHAT, kinds) chat?: Kind[];
  @Optional(() => [NotificationKind], BY_MAIL, kinds) mail?: Kind[];
}
