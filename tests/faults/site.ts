import { setTimeout as pause } from 'node:timers/promises';
import { Client } from '../support/client';
import { newGuild } from '../support/guild';
import { until } from '../support/waiting';
import { Sender } from './sender';

export const OPERATOR_KEY = 'the-operator-key-of-this-fault-run-0123456789';

/** A scan whose node was killed is taken up again after five minutes. */
const BACKLOG_MS = 7 * 60_000;

/** Waits for what background work still owes. */
export const caughtUp = (condition) => until(async () => (await condition()) || pause(500), BACKLOG_MS);

/** The guild that the work is done in, and what was acknowledged there. */
export class Site {
  /** The comments of each task that must exist, by its text, which is unique. */
  tasks = new Map();
  /** The tasks that were assigned, each of which is owed a notice and a mail. */
  assigned = [];

  constructor({ nodes, mail, receiver }) {
    Object.assign(this, { nodes, mail, receiver, sender: new Sender(nodes) });
  }

  async open() {
    this.guild = await newGuild(new Client(this.nodes[0], { key: OPERATOR_KEY }));
    this.assignee = await this.guild.member({ email: 'assignee@example.com' });
    return this;
  }

  write(method, path, body) {
    return this.sender.write(this.guild.owner, method, path, body);
  }

  async select(selection, user = this.guild.owner) {
    return (await user.ok.graphql(`{ guild(id: "${this.guild.id}") { ${selection} } }`)).guild;
  }

  /** Every node of one of the guild's connections. */
  async all(connection, selection, { after = null, user } = {}) {
    const { [connection]: page } = await this.select(
      `${connection}(first: 100, after: ${JSON.stringify(after)}) { nodes { ${selection} } pageInfo { hasNextPage endCursor } }`,
      user,
    );
    const { hasNextPage, endCursor } = page.pageInfo;
    return [
      ...page.nodes,
      ...(hasNextPage ? await this.all(connection, selection, { after: endCursor, user }) : []),
    ];
  }

  /** Every item of a REST list. */
  async list(path, name, query = '') {
    const { [name]: items, next_cursor } = await this.guild.owner.ok.get(path + query);
    return [...items, ...(next_cursor ? await this.list(path, name, `?after_cursor=${next_cursor}`) : [])];
  }
}
