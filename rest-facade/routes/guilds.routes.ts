import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const NewGuildFields = graphql(`
  fragment NewGuildFields on Guild {
    id
    name
    ownerId
  }
`);

const GuildSettings = graphql(`
  fragment GuildSettings on Guild {
    id
    name
    ownerId
    language
    timezone
    dateformat: dateFormat
    weekStartDay
    userLanguages
    userTimezones
    defaultAssignee
    autoLabelingEnabled
    autoPriority
    taskCleanupPolicy
    privateResponses
    privateMessagesEnabled
    errorReporting
    logLevel
    loggingWebhookUrl
    codeHostKey
    finishTasksOnPush
  }
`);

export const guildRoutes = new RouteTable('Guilds', [
  route.post('/guilds', 'Create a guild', {
    permission: 'OPERATOR',
    example: { body: { name: 'Acme' } },
    document: mutation('guildCreate', NewGuildFields),
  }),
  route.get(GUILD, "Get a guild's settings", {
    cached: true,
    document: query('guild', GuildSettings),
  }),
  route.put(GUILD, "Update a guild's settings", {
    permission: 'MANAGE_SETTINGS',
    example: { body: { timezone: 'Europe/Berlin', week_start_day: 'sunday' } },
    document: mutation('guildUpdate', GuildSettings),
  }),
  route.get(`${GUILD}/timezones`, 'List time zones', {
    cached: true,
    document: query('guild.timezones'),
  }),
  route.delete(GUILD, 'Delete a guild', {
    permission: 'OWNER',
    deletesGuild: true,
    example: { body: { confirm_name: '{guildName}' } },
    document: mutation('guildDelete'),
  }),
]);
