import { z } from 'zod';
import { graphql, type ResultOf } from '../graphql';
import { route, RouteTable } from '../route';
import { clearable, GUILD, id, numbered, weekday } from '../wire/fields';
import { toInput } from '../wire/names';

const names = { dateFormat: 'dateformat' } as const;

const defaultAssignee = numbered(['NOBODY', 'CREATOR', 'PROJECT_MANAGER']);
const logLevel = numbered(['EVERY_CHANGE', 'CREATIONS_AND_DELETIONS', 'PERMISSIONS_ONLY']);

const plainSettings = z.object({
  name: z.string(),
  owner_id: id,
  language: z.string(),
  timezone: z.string(),
  dateformat: z.string(),
  user_languages: z.boolean(),
  user_timezones: z.boolean(),
  auto_labeling_enabled: z.boolean(),
  auto_priority: z.boolean(),
  private_responses: z.boolean(),
  private_messages_enabled: z.boolean(),
  error_reporting: z.boolean(),
});

const settings = plainSettings
  .extend({
    id,
    week_start_day: weekday.out,
    default_assignee: defaultAssignee.out,
    log_level: logLevel.out,
    task_cleanup_policy: z.int().optional(),
    logging_webhook_url: z.string().optional().describe('Shown with `MANAGE_SETTINGS`.'),
    code_host_key: z.string().optional().describe('Shown with `MANAGE_SETTINGS`.'),
  })
  .meta({ id: 'GuildSettings' });

const Fields = graphql(`
  fragment GuildSettings on Guild {
    id
    name
    owner_id: ownerId
    language
    timezone
    dateformat: dateFormat
    week_start_day: weekStartDay
    user_languages: userLanguages
    user_timezones: userTimezones
    default_assignee: defaultAssignee
    auto_labeling_enabled: autoLabelingEnabled
    auto_priority: autoPriority
    task_cleanup_policy: taskCleanupPolicy
    private_responses: privateResponses
    private_messages_enabled: privateMessagesEnabled
    error_reporting: errorReporting
    log_level: logLevel
    logging_webhook_url: loggingWebhookUrl
    code_host_key: codeHostKey
  }
`);

const toSettings = (node: ResultOf<typeof Fields>) => ({
  ...node,
  week_start_day: weekday.of(node.week_start_day),
  default_assignee: defaultAssignee.of(node.default_assignee),
  log_level: logLevel.of(node.log_level),
});

export const guildRoutes = new RouteTable('Guilds', [
  route({
    method: 'POST',
    path: '/guilds',
    summary: 'Create a guild',
    permission: 'OPERATOR',
    body: z.object({ id: clearable(id), name: z.string(), owner_id: clearable(id) }),
    example: { body: { name: 'Acme' } },
    response: z.object({ id, name: z.string(), owner_id: id }),
    document: graphql(`
      mutation CreateGuild($input: GuildCreateInput!) {
        guildCreate(input: $input) {
          id
          name
          owner_id: ownerId
        }
      }
    `),
    variables: ({ body }) => ({ input: toInput(body) }),
    answer: (data) => data.guildCreate,
  }),
  route({
    method: 'GET',
    path: GUILD,
    summary: "Get a guild's settings",
    cached: true,
    response: settings,
    document: graphql(
      `
        query GetGuild($guildId: ID!) {
          guild(id: $guildId) {
            ...GuildSettings
          }
        }
      `,
      [Fields],
    ),
    answer: ({ guild }) => guild && toSettings(guild),
  }),
  route({
    method: 'PUT',
    path: GUILD,
    summary: "Update a guild's settings",
    permission: 'MANAGE_SETTINGS',
    body: plainSettings.partial().extend({
      week_start_day: weekday.in.optional(),
      default_assignee: defaultAssignee.in.optional(),
      log_level: logLevel.in.optional(),
      task_cleanup_policy: clearable(z.int32()).describe(
        'Days after which a done task is deleted; 0 ends the policy.',
      ),
      logging_webhook_url: clearable(z.string()),
      code_host_key: clearable(z.string()).describe('Refused unless it is the stored one.'),
    }),
    example: { body: { timezone: 'Europe/Berlin', week_start_day: 'sunday' } },
    names,
    response: settings,
    document: graphql(
      `
        mutation UpdateGuild($guildId: ID!, $input: GuildUpdateInput!) {
          guildUpdate(guildId: $guildId, input: $input) {
            ...GuildSettings
          }
        }
      `,
      [Fields],
    ),
    variables: ({ path, body }) => ({ ...path, input: toInput(body, names) }),
    answer: (data) => toSettings(data.guildUpdate),
  }),
  route({
    method: 'GET',
    path: `${GUILD}/timezones`,
    summary: 'List time zones',
    cached: true,
    response: z.object({ timezones: z.array(z.string()) }),
    document: graphql(`
      query ListTimezones($guildId: ID!) {
        guild(id: $guildId) {
          timezones
        }
      }
    `),
    answer: ({ guild }) => guild,
  }),
  route({
    method: 'DELETE',
    path: GUILD,
    summary: 'Delete a guild',
    permission: 'OWNER',
    deletesGuild: true,
    body: z.object({ confirm_name: z.string() }),
    example: { body: { confirm_name: '{guildName}' } },
    document: graphql(`
      mutation DeleteGuild($guildId: ID!, $confirmName: String!) {
        guildDelete(guildId: $guildId, confirmName: $confirmName)
      }
    `),
    variables: ({ path, body }) => ({ ...path, ...toInput(body) }),
  }),
]);
