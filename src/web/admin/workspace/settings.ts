import { graphql, type ResultOf } from '../../../client/graphql';
import type { FormValues } from '../../ui/form';

export const SETTINGS = graphql(`
  query GuildSettings($guildId: ID!) {
    guild(id: $guildId) {
      name
      timezone
      userTimezones
      language
      userLanguages
      dateFormat
      weekStartDay
      defaultAssignee
      autoLabelingEnabled
      autoPriority
      finishTasksOnPush
      taskCleanupPolicy
      privateMessagesEnabled
      privateResponses
      loggingWebhookUrl
      logLevel
      errorReporting
    }
  }
`);

export const UPDATE_GUILD = graphql(`
  mutation UpdateGuild($guildId: ID!, $input: GuildUpdateInput!) {
    guildUpdate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

export type Settings = NonNullable<ResultOf<typeof SETTINGS>['guild']>;

export const settingsIn = ({ text, optional, checked, number }: FormValues): Settings => ({
  name: text('name'),
  timezone: text('timezone'),
  userTimezones: checked('userTimezones'),
  language: text('language'),
  userLanguages: checked('userLanguages'),
  dateFormat: text('dateFormat'),
  weekStartDay: text('weekStartDay') as Settings['weekStartDay'],
  defaultAssignee: text('defaultAssignee') as Settings['defaultAssignee'],
  autoLabelingEnabled: checked('autoLabelingEnabled'),
  autoPriority: checked('autoPriority'),
  finishTasksOnPush: checked('finishTasksOnPush'),
  taskCleanupPolicy: number('taskCleanupPolicy') ?? 0,
  privateMessagesEnabled: checked('privateMessagesEnabled'),
  privateResponses: checked('privateResponses'),
  loggingWebhookUrl: optional('loggingWebhookUrl') ?? null,
  logLevel: text('logLevel') as Settings['logLevel'],
  errorReporting: checked('errorReporting'),
});
