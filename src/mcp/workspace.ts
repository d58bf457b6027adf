import { setImmediate as giveWay } from 'node:timers/promises';
import { DateTime } from 'luxon';
import { graphql, type ResultOf } from '../../rest-facade/graphql';
import { AppError, invalid } from '../platform/errors';
import { directoryOf } from './directory';
import { listed, type Named, pick } from './names';
import type { Session } from './session';

const Workspaces = graphql(`
  query McpWorkspaces {
    viewer {
      guilds {
        id
        name
        timezone
        userTimezones
        weekStartDay
        me {
          id
          name
          timezone
        }
      }
    }
  }
`);

type Guild = ResultOf<typeof Workspaces>['viewer']['guilds'][number];

/** The most that one call looks through when none is named. */
const MAX_AT_ONCE = 10;
/** In all the lists of one call. Each may take a search, or a pass over every member. */
const MAX_NAMES = 500;

const withDetail = <T extends Named>(records: T[], detail: string) =>
  records.map((record) => ({ ...record, detail }));

/** A guild as one call of a tool sees it. It turns names into records, and times into the user's own. */
export class Workspace {
  readonly id: string;
  readonly name: string;
  readonly zone: string;
  readonly directory: ReturnType<typeof directoryOf>;
  private namesLookedUp = 0;

  constructor(
    readonly session: Session,
    readonly guild: Guild,
  ) {
    this.id = guild.id;
    this.name = guild.name;
    this.zone = (guild.userTimezones && guild.me.timezone) || guild.timezone;
    this.directory = directoryOf(session, guild.id);
  }

  get now(): DateTime {
    return DateTime.fromISO(this.session.now, { zone: this.zone, locale: 'en' });
  }

  /** A moment with the user's offset. A plain date stays as it is. */
  local(time: string | null): string | null {
    if (!time?.includes('T')) return time;
    return DateTime.fromISO(time, { zone: this.zone }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
  }

  documentUrl(id: string): string {
    return `${this.session.baseUrl}/g/${encodeURIComponent(this.id)}/documents/${id}`;
  }

  /** Looks up a list of names one by one, and lets other requests by in between. */
  async each<Name, T>(field: string, names: Name[], lookUp: (name: Name) => T | Promise<T>): Promise<T[]> {
    if ((this.namesLookedUp += names.length) > MAX_NAMES)
      throw invalid(field, `takes this call past ${MAX_NAMES} names. Split it into several`);
    const found = [];
    for (const name of names) found.push(await giveWay(name).then(lookUp));
    return found;
  }

  async project(given: string) {
    return pick('project', given, await this.directory.projects());
  }

  /** Where something new goes: as named, else to the default project, else to the only one that would take it. */
  async projectForNew(given: string | undefined, permission: 'MANAGE_TASKS' | 'MANAGE_DOCUMENTS') {
    if (given) return this.project(given);
    const open = (await this.directory.projects()).filter(({ myPermissions }) =>
      myPermissions.includes(permission),
    );
    const project = open.length === 1 ? open[0] : open.find(({ isDefault }) => isDefault);
    if (project) return project;
    if (open.length > 0) throw invalid('project', `is needed. There are: ${listed(open)}`);
    throw new AppError('MISSING_PERMISSION', `This needs the permission ${permission} in a project.`);
  }

  /** A milestone or a topic, whose name is its own only within its project. */
  async inProject(kind: 'milestone' | 'topic', given: string, projectId?: string): Promise<Named> {
    const projects = new Map((await this.directory.projects()).map(({ id, name }) => [id, name]));
    const all: (Named & { projectId: string })[] = await this.directory[`${kind}s`]();
    const candidates = all
      .filter((record) => !projectId || record.projectId === projectId)
      .map((record) => ({ ...record, detail: projects.get(record.projectId) }));
    return pick(kind, given, candidates);
  }

  /** By their whole names only, or "bug" would find "not a bug". */
  async labelIds(field: string, given: string[] | undefined): Promise<string[] | undefined> {
    const labels = given?.length ? await this.directory.labels() : [];
    return given && this.each(field, given, (name) => pick(field, name, labels, { whole: true }).id);
  }

  async member(field: string, given: string): Promise<Named> {
    return /^@?me$/i.test(given) ? this.guild.me : pick(field, given, await this.directory.members());
  }

  /** Whoever a task can be given to: a member, a virtual coworker or a role. */
  async assignee(field: string, given: string): Promise<Named> {
    if (/^@?me$/i.test(given)) return this.guild.me;
    const { roles, coworkers } = await this.directory.groups();
    return pick(field, given, [
      ...withDetail(roles, 'role'),
      ...withDetail(await this.directory.members(), 'member'),
      ...withDetail(coworkers, 'AI coworker'),
    ]);
  }
}

export const allWorkspaces = async (session: Session) =>
  (await session.execute(Workspaces, {})).viewer.guilds.map((guild) => new Workspace(session, guild));

/** The workspace that is named, or else all that the user has, if they are not too many. */
export async function openWorkspaces(
  session: Session,
  given: string | undefined,
  most = MAX_AT_ONCE,
): Promise<[Workspace, ...Workspace[]]> {
  const all = await allWorkspaces(session);
  const [first, ...others] = all;
  if (!first) throw new AppError('NOT_A_MEMBER', 'The user is in no workspace that this app may reach.');
  if (given) return [pick('workspace', given, all)];
  if (all.length > most) throw invalid('workspace', `is needed, since the user has several: ${listed(all)}`);
  return [first, ...others];
}

/** The workspace that is named, or the only one. */
export const openWorkspace = async (session: Session, given: string | undefined) =>
  (await openWorkspaces(session, given, 1))[0];
