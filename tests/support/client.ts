import { checkAnswer } from './openapi';
import { CHANGES, Stream } from './stream';

const METHODS = ['get', 'post', 'put', 'patch', 'delete'];

const isRaw = (body) =>
  typeof body === 'string' ||
  body instanceof FormData ||
  body instanceof URLSearchParams ||
  ArrayBuffer.isView(body);

/**
 * Calls the service over HTTP as one user, or as nobody. `get`, `post` and so on take a path under `/consumer/v1` or
 * a whole URL, and return `{ status, body, headers }`. Those under `ok` return the body, and throw unless it is a success.
 */
export class Client {
  ok = {};

  constructor(server, { id, key, headers = {} } = {}) {
    Object.assign(this, { server, id, key, headers });
    for (const method of METHODS) {
      this[method] = (path, body, headers) => this.request(method.toUpperCase(), path, body, headers);
      this.ok[method] = async (path, ...rest) => {
        const answer = await this[method](path, ...rest);
        if (answer.status >= 300)
          throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
        return answer.body;
      };
    }
    this.ok.graphql = async (...args) => {
      const { data, errors } = await this.graphql(...args);
      if (errors) throw new Error(JSON.stringify(errors));
      return data;
    };
  }

  get authorization() {
    return this.key && `Bearer ${this.key}`;
  }

  /** The same user with another key, other headers, or on another node. */
  with({ server = this.server, ...changes }) {
    return new Client(server, { ...this, ...changes });
  }

  async request(method, path, body, headers = {}) {
    const url = /^http/.test(path) ? path : `${this.server.url}/consumer/v1${path}`;
    const isJson = body !== undefined && !isRaw(body);
    const response = await fetch(url, {
      method,
      redirect: 'manual',
      headers: {
        ...(this.key && { authorization: this.authorization }),
        ...((isJson || typeof body === 'string') && { 'content-type': 'application/json' }),
        ...this.headers,
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : body,
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const parse = bytes.length > 0 && response.headers.get('content-type')?.includes('json');
    const answer = {
      status: response.status,
      headers: response.headers,
      body: parse ? JSON.parse(bytes) : bytes.toString(),
    };
    checkAnswer(method, url, answer);
    return Object.defineProperty(answer, 'bytes', { value: bytes });
  }

  /** Returns `{ data, errors, status, headers }`. */
  async graphql(query, variables, headers) {
    const { body, ...answer } = await this.request(
      'POST',
      `${this.server.url}/graphql`,
      { query, variables },
      headers,
    );
    if (body.errors?.some(({ extensions }) => extensions.code === 'INTERNAL_ERROR'))
      throw new Error(JSON.stringify(body.errors));
    return { ...answer, ...body };
  }

  subscribe(variables, query = CHANGES) {
    return new Stream(this.server.url, this, query, variables);
  }

  /** Subscribes from the guild's present cursor, so that no later change can be missed. */
  async watch(guild, variables = {}, query = CHANGES) {
    const data = await this.ok.graphql('query ($id: ID!) { guild(id: $id) { cursor } }', { id: guild.id });
    return this.subscribe({ guildId: guild.id, after: data.guild.cursor, ...variables }, query);
  }
}
