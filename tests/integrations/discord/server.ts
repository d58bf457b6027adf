import { randomInt } from 'node:crypto';

let latest = 800_000_000_000_000_000n;

/** Rising, and past what a JavaScript number holds. */
export const newSnowflake = () => String((latest += BigInt(randomInt(1, 1000))));

export const ADMINISTRATOR = '8';
const EVERY_PERMISSION = String(2n ** 53n - 1n);

export const newDiscordUser = (username, fields) => ({
  id: newSnowflake(),
  username,
  global_name: null,
  ...fields,
});

/** A Discord server, as its admins would change it. */
export class Server {
  id = newSnowflake();
  roles = [{ id: this.id, name: '@everyone', permissions: '1024', position: 0 }];
  /** By user id. */
  members = new Map();
  hasBot = true;

  constructor(name) {
    this.name = name;
    this.owner = this.join('founder');
    this.addRole('Guildhall', { managed: true, tags: { bot_id: newSnowflake() } });
  }

  addRole(name, fields) {
    const role = { id: newSnowflake(), name, permissions: '0', position: this.roles.length, ...fields };
    this.roles.push(role);
    return role;
  }

  deleteRole({ id }) {
    this.roles = this.roles.filter((role) => role.id !== id);
    for (const member of this.members.values()) member.roles = member.roles.filter((held) => held !== id);
  }

  /** Takes a user, or the name of a new one. Returns the member, whose `nick` and `roles` a test may set. */
  join(who, { roles = [], ...fields } = {}) {
    const user = typeof who === 'string' ? newDiscordUser(who) : who;
    const member = { user, nick: null, roles: roles.map(({ id }) => id), pending: false, ...fields };
    this.members.set(user.id, member);
    return member;
  }

  leave({ user }) {
    this.members.delete(user.id);
  }

  permissionsOf(member) {
    const held = this.roles.filter(({ id }) => id === this.id || member.roles.includes(id));
    const bits = held.reduce((all, { permissions }) => all | BigInt(permissions), 0n);
    return member === this.owner || bits & 8n ? EVERY_PERMISSION : String(bits);
  }
}
