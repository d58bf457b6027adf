import { z } from 'zod';
import { DATE_FORMATS, DEFAULT_ASSIGNEES, type Guild, LOG_LEVELS, WEEKDAYS } from '../entities/guild';
import { enumOf, Field, ID, InputType, Int, ObjectType, Optional } from './decorators';
import { clearable, id, language, name, platformId, timezone, webUrl } from './rules';
import { DateTime } from './scalars';

export const Weekday = enumOf('Weekday', 'A day of the week.', WEEKDAYS);
const DefaultAssignee = enumOf(
  'DefaultAssignee',
  'Who gets a task that is made without assignees.',
  DEFAULT_ASSIGNEES,
);
const LogLevel = enumOf('LogLevel', 'Which changes go to logging webhooks.', LOG_LEVELS);

@ObjectType('A workspace: the tenant that holds everything else.')
export class GuildType {
  @Field(() => ID, 'Its id, which may come from a chat platform.') id!: string;
  @Field(() => String, 'Its name.') name!: string;
  @Field(() => ID, 'The member who holds every permission.') ownerId!: string;
  @Field(() => DateTime, 'When it was made.') createdAt!: string;
  @Field(() => String, 'The language of AI answers, formatted dates and sorting by text.') language!: string;
  @Field(() => String, 'The IANA zone in which plain dates fall due.') timezone!: string;
  @Field(() => String, 'How dates read in mail, chat and the pages, such as `dd.MM.yyyy`.')
  dateFormat!: string;
  @Field(() => Weekday, 'The day on which calendars start the week.') weekStartDay!: string;
  @Field(() => Boolean, "Whether a member's own language counts.") userLanguages!: boolean;
  @Field(() => Boolean, "Whether a member's own zone counts.") userTimezones!: boolean;
  @Field(() => DefaultAssignee, 'Who gets a task that is made without assignees.') defaultAssignee!: string;
  @Field(() => Boolean, 'Whether a new task without labels gets those that it names.')
  autoLabelingEnabled!: boolean;
  @Field(() => Boolean, 'Whether keywords set the priority of a new task without one.')
  autoPriority!: boolean;
  @Optional(() => Int, 'Days after which a done task is deleted.') taskCleanupPolicy?: number;
  @Field(() => Boolean, 'Whether chat replies are visible to the caller only.') privateResponses!: boolean;
  @Field(() => Boolean, 'Whether notifications also go by mail and chat.')
  privateMessagesEnabled!: boolean;
  @Field(() => Boolean, 'Whether failures of background work go to the logging webhook.')
  errorReporting!: boolean;
  @Field(() => LogLevel, 'Which changes go to logging webhooks.') logLevel!: string;
  @Field(() => Boolean, 'Whether a pushed commit that says `Fixes #42` finishes that task.')
  finishTasksOnPush!: boolean;
}

@InputType('A new guild.')
export class GuildCreateInput {
  @Optional(() => ID, "A chat platform's id for it; made up if left out.", clearable(platformId)) id?:
    string | null;
  @Field(() => String, 'Its name.', name) name!: string;
  @Optional(() => ID, 'Its owner; the caller if left out.', clearable(id)) ownerId?: string | null;
}

const cleanupDays = z
  .int()
  .min(0)
  .max(36_500)
  .nullable()
  .transform((days) => days || null);

@InputType("Changes to a guild's settings. What is left out is kept.")
export class GuildUpdateInput {
  @Optional(() => String, 'Its name.', name) name?: string;
  @Optional(() => ID, 'The member to hand it over to. Only the owner can.') ownerId?: string;
  @Optional(() => String, 'A language code.', language) language?: string;
  @Optional(() => String, 'An IANA zone.', timezone) timezone?: string;
  @Optional(
    () => String,
    '`yyyy-MM-dd`, `dd.MM.yyyy`, `dd/MM/yyyy`, `MM/dd/yyyy` or `yyyy/MM/dd`.',
    z.enum(DATE_FORMATS),
  )
  dateFormat?: Guild['dateFormat'];
  @Optional(() => Weekday, 'The day on which calendars start the week.') weekStartDay?: Guild['weekStartDay'];
  @Optional(() => Boolean, "Whether a member's own language counts.") userLanguages?: boolean;
  @Optional(() => Boolean, "Whether a member's own zone counts.") userTimezones?: boolean;
  @Optional(() => DefaultAssignee, 'Who gets a task that is made without assignees.')
  defaultAssignee?: Guild['defaultAssignee'];
  @Optional(() => Boolean, 'Whether a new task without labels gets those that it names.')
  autoLabelingEnabled?: boolean;
  @Optional(() => Boolean, 'Whether keywords set the priority of a new task without one.')
  autoPriority?: boolean;
  @Optional(() => Int, 'Days after which a done task is deleted; 0 ends the policy.', cleanupDays)
  taskCleanupPolicy?: number | null;
  @Optional(() => Boolean, 'Whether chat replies are visible to the caller only.') privateResponses?: boolean;
  @Optional(() => Boolean, 'Whether notifications also go by mail and chat.')
  privateMessagesEnabled?: boolean;
  @Optional(() => Boolean, 'Whether failures of background work go to the logging webhook.')
  errorReporting?: boolean;
  @Optional(() => LogLevel, 'Which changes go to logging webhooks.') logLevel?: Guild['logLevel'];
  @Optional(() => Boolean, 'Whether a pushed commit that says `Fixes #42` finishes that task.')
  finishTasksOnPush?: boolean;
  @Optional(() => String, 'Where changes are posted.', clearable(webUrl)) loggingWebhookUrl?: string | null;
  @Optional(
    () => String,
    'Accepted only unchanged, so that settings can be read, edited and sent back.',
    clearable(z.string()),
  )
  codeHostKey?: string | null;
}
