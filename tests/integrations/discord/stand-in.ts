import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { refusal, routesOf } from './api';
import * as limits from './limits';
import { newSnowflake, Server } from './server';

const BOT_TOKEN = 'the-bot-token';
const GLOBAL = { limit: 50, windowMs: 1000 };
/** Tighter than Discord's own buckets, so that a few pages of members run into one, and briefer. */
const BUCKET = { limit: 2, windowMs: 100 };

/** Discord's part, played at the wire on a loopback port: its REST API, its OAuth, and the interactions that it signs. */
class Discord {
  applicationId = newSnowflake();
  keys = generateKeyPairSync('ed25519');
  servers = new Map();
  channels = new Map();
  /** What was filled in for each deferred interaction, by its token. */
  deferred = new Map();
  /** As they were registered. */
  commands = [];
  /** What was sent to it that Discord does not allow. Any of these fails the test. */
  violations = [];
  windows = new Map();
  routes = routesOf(this);

  /** What each test starts with. */
  reset() {
    this.calls = [];
    /** Direct messages, each with its `userId`. */
    this.messages = [];
    this.closedDms = new Set();
    this.hasMembersIntent = true;
    this.atConsent = undefined;
    /** Replace it to answer a call otherwise, or late. It gets the call and what makes the usual answer. */
    this.intercept = (_call, usual) => usual();
    return this;
  }

  env = () => ({
    DISCORD_API_URL: `${this.url}/api`,
    DISCORD_APPLICATION_ID: this.applicationId,
    DISCORD_PUBLIC_KEY: Buffer.from(this.keys.publicKey.export({ format: 'jwk' }).x, 'base64url').toString(
      'hex',
    ),
    DISCORD_BOT_TOKEN: BOT_TOKEN,
    DISCORD_CLIENT_SECRET: 'the-client-secret',
  });

  newServer(name = 'Test server') {
    const server = new Server(name);
    this.servers.set(server.id, server);
    return server;
  }

  allows(shape, value) {
    const { error } = shape.safeParse(value);
    if (error) this.violations.push(`${JSON.stringify(value)?.slice(0, 200)}: ${error.message}`);
    return !error;
  }

  /** Counts a call against a limit, and returns the seconds until that is renewed. */
  count(key, { limit, windowMs }) {
    const now = Date.now();
    if (!(this.windows.get(key)?.end > now)) this.windows.set(key, { end: now + windowMs, used: 0 });
    const window = this.windows.get(key);
    return { remaining: limit - ++window.used, seconds: (window.end - now) / 1000 };
  }

  asBot(call, route, answer) {
    if (call.headers.authorization !== `Bot ${BOT_TOKEN}`) return refusal(401, 0, '401: Unauthorized');
    if (!/^DiscordBot \(.+, .+\)/.test(call.headers['user-agent'])) return refusal(403, 40333, 'Blocked');
    const overall = this.count('global', GLOBAL);
    if (overall.remaining < 0) return tooMany(overall.seconds, { 'x-ratelimit-global': 'true' });
    const { remaining, seconds } = this.count(
      `${route} ${/(?:guilds|channels)\/\d+/.exec(call.path)}`,
      BUCKET,
    );
    const headers = {
      'x-ratelimit-bucket': `bucket-${this.routes.findIndex(([pattern]) => pattern === route)}`,
      'x-ratelimit-limit': BUCKET.limit,
      'x-ratelimit-remaining': Math.max(remaining, 0),
      'x-ratelimit-reset-after': seconds,
    };
    return remaining < 0 ? tooMany(seconds, headers) : { ...answer(), headers };
  }

  answer(call) {
    for (const [route, caller, answer] of this.routes) {
      const parts = route.exec(`${call.method} ${call.path}`)?.slice(1);
      if (parts)
        return caller === 'bot'
          ? this.asBot(call, route, () => answer(call, ...parts))
          : answer(call, ...parts);
    }
    this.violations.push(`No such route: ${call.method} ${call.path}`);
    return refusal(404, 0, '404: Not Found');
  }

  http = createServer(async (request, response) => {
    const [url, raw] = [new URL(request.url, this.url), await text(request)];
    const isJson = request.headers['content-type'] === 'application/json';
    const call = {
      method: request.method,
      path: decodeURIComponent(url.pathname).replace(/^\/api/, ''),
      query: Object.fromEntries(url.searchParams),
      headers: request.headers,
      body: isJson ? JSON.parse(raw) : Object.fromEntries(new URLSearchParams(raw)),
    };
    this.calls.push(call);
    const { status = 200, headers, body } = await this.intercept(call, () => this.answer(call));
    call.status = status;
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });

  signed(service, body, { skewMs = 0, key = this.keys.privateKey } = {}) {
    const timestamp = String(Math.floor((service.clock.time + skewMs) / 1000));
    const signature = sign(null, Buffer.from(timestamp + body), key).toString('hex');
    return { 'x-signature-timestamp': timestamp, 'x-signature-ed25519': signature };
  }

  interaction(server, member, fields) {
    return {
      id: newSnowflake(),
      application_id: this.applicationId,
      token: randomUUID(),
      version: 1,
      guild_id: server.id,
      channel_id: server.id,
      member: { ...structuredClone(member), permissions: server.permissionsOf(member) },
      ...fields,
    };
  }

  /** The `data` of a command such as `task add`. Like Discord's client, it takes only what has been registered. */
  commandData(words, values = {}, focused) {
    const [name, subName] = words.split(' ');
    const command = this.commands.find((each) => each.name === name);
    const { options: offered = [] } = subName
      ? command.options.find((each) => each.name === subName)
      : command;
    const options = Object.entries(values).map(([name, value]) => {
      const { type, autocomplete } = offered.find((each) => each.name === name);
      return { name, type, value, ...(name === focused && { focused: autocomplete }) };
    });
    return { name, type: 1, options: subName ? [{ name: subName, type: 1, options }] : options };
  }

  /** Posts an interaction to the service, and returns its response, which must be one that Discord would take. */
  async deliver(service, interaction) {
    const body = JSON.stringify(interaction);
    const response = await service.anonymous.ok.post(
      '/discord/interactions',
      body,
      this.signed(service, body),
    );
    this.allows(limits.responses[interaction.type], response);
    if (response.type === 5) this.deferred.set(interaction.token, undefined);
    return response;
  }
}

export const tooMany = (seconds, headers) => ({
  status: 429,
  headers: { ...headers, 'retry-after': seconds },
  body: {
    message: 'You are being rate limited.',
    retry_after: seconds,
    global: 'x-ratelimit-global' in (headers ?? {}),
  },
});

/** One Discord for the enclosing file or suite. Start the service with its `env()`. */
export function useDiscord() {
  const discord = new Discord().reset();
  beforeAll(async () => {
    await once(discord.http.listen(0, '127.0.0.1'), 'listening');
    discord.url = `http://127.0.0.1:${discord.http.address().port}`;
  });
  beforeEach(() => void discord.reset());
  afterEach(() => expect(discord.violations.splice(0)).toEqual([]));
  afterAll(() => void discord.http.close().closeAllConnections());
  return discord;
}
