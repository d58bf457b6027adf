import { useLink } from '../../people/browser';
import { Visitor } from '../../people/visitor';
import { useService } from '../../support/service';
import { until } from '../../support/waiting';
import { useDiscord } from './stand-in';

export const POLL_MS = 10 * 60_000;

/** A guild with its Discord server, and what people do there. */
export class Connected {
  constructor(service, discord, guild, server) {
    Object.assign(this, { service, discord, guild, server });
  }

  async connect(joinRoles) {
    const body = { server_id: this.server.id, join_role_ids: joinRoles.map(({ id }) => id) };
    await this.service.operator.ok.put(`${this.guild.path}/discord`, body);
    await this.service.settle();
  }

  command(member, words, values, data) {
    const fields = { type: 2, data: { ...this.discord.commandData(words, values), ...data } };
    return this.discord.interaction(this.server, member, fields);
  }

  /** What the caller ends up seeing, also if a busy machine made it late. */
  async send(interaction) {
    const { type, data } = await this.discord.deliver(this.service, interaction);
    const late = type === 5 && (await until(() => this.discord.deferred.get(interaction.token)));
    return { type, ...data, ...late };
  }

  type = (...command) => this.send(this.command(...command));

  connection = () => this.guild.owner.ok.get(`${this.guild.path}/discord`);

  tasks = async () => (await this.guild.owner.ok.get(this.guild.tasks)).tasks;

  /** The guild's members, by name. */
  async members() {
    const { members } = await this.guild.owner.ok.get(`${this.guild.path}/members`);
    return Object.fromEntries(members.map((member) => [member.name, { ...member, id: member.user_id }]));
  }

  /** Gives a first command, and returns an API client of the member whom that made. */
  async enter(member) {
    await this.type(member, 'task mine');
    const { id } = (await this.members())[member.nick ?? member.user.global_name ?? member.user.username];
    const { key } = await this.service.operator.ok.post('/apikeys', { name: 'Test key', user_id: id });
    return this.guild.owner.with({ id, key });
  }
}

/** A browser that is signed in as a user of the API. */
export async function visitorFor(service, { id }) {
  const { url } = await service.operator.ok.post(`/users/${id}/sign-in-link`);
  return new Visitor(service).keep(await useLink(service, url));
}

/** A service with a Discord app. Each test gets `stage.guild` and `stage.server` of its own, not yet connected. */
export function useStage() {
  const discord = useDiscord();
  const service = useService(() => ({ env: discord.env() }));
  const stage = new Connected(service, discord);
  beforeAll(() => service.settle());
  beforeEach(async () => {
    Object.assign(stage, { guild: await service.guild(), server: discord.newServer() });
  });
  afterEach(async () => {
    await service.settle();
    // Or later tests would poll this one's server, and sign in to its guild.
    await service.sql('delete from discord_servers');
    await service.sql('delete from throttles');
  });
  return { discord, service, stage };
}
