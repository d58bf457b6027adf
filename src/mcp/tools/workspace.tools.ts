import { z } from 'zod';
import { unlessEmpty } from '../answers';
import { folded, type Named } from '../names';
import { defineTool, workspace } from '../tool';
import { allWorkspaces, openWorkspace } from '../workspace';

const PAGE = 100;

const offset = z.int().min(0).default(0).describe('The `next_offset` of the answer before.');

const namesOf = (records: Named[]) => records.map(({ name }) => name);

/** One page of a list that is at hand whole. */
const pageOf = <T>(all: T[], start: number) => ({
  items: all.slice(start, start + PAGE),
  extent: { total: all.length, next_offset: start + PAGE < all.length ? start + PAGE : null },
});

export const getWorkspace = defineTool({
  name: 'get_workspace',
  title: 'Describe a workspace',
  description:
    "Tells who the user is, today's date, and a workspace's projects with their columns, milestones and document topics, and its labels and roles. If the user has several workspaces and none is named, it lists them.",
  effect: 'reads',
  input: { workspace, offset },
  async run(input, session) {
    const all = input.workspace ? [] : await allWorkspaces(session);
    if (all.length > 1)
      return { workspaces: all.map(({ id, name }) => ({ id, name })), note: 'Name one to learn more.' };

    const { id, name, zone, now, guild, directory } =
      all[0] ?? (await openWorkspace(session, input.workspace));
    const [milestones, topics] = [await directory.milestones(), await directory.topics()];
    const { items, extent } = pageOf(await directory.projects(), input.offset);
    const projects = items.map((project) => ({
      name: project.name,
      is_default: project.isDefault || null,
      user_may_add_tasks: project.myPermissions.includes('MANAGE_TASKS'),
      columns: project.columns.map(({ name, status }) => ({ name, status })),
      milestones: unlessEmpty(
        milestones
          .filter(({ projectId }) => projectId === project.id)
          .map(({ name, dueDate }) => ({ name, due: dueDate })),
      ),
      topics: unlessEmpty(namesOf(topics.filter(({ projectId }) => projectId === project.id))),
    }));
    return {
      id,
      name,
      user: guild.me.name,
      today: now.toFormat('cccc yyyy-MM-dd'),
      timezone: zone,
      labels: namesOf(await directory.labels()),
      roles: namesOf((await directory.groups()).roles),
      projects,
      ...extent,
    };
  },
});

export const listMembers = defineTool({
  name: 'list_members',
  title: 'List members',
  description:
    'Lists the people of a workspace with their roles and teams, for example to learn who the designers are.',
  effect: 'reads',
  input: {
    query: z
      .string()
      .optional()
      .describe("A part of a member's name, or of the name of one of their roles or teams."),
    workspace,
    offset,
  },
  async run(input, session) {
    const { directory } = await openWorkspace(session, input.workspace);
    const { roles, teams } = await directory.groups();
    const query = folded(input.query ?? '');
    const members = (await directory.members())
      .map(({ id, name, roleIds, teamIds }) => ({
        id,
        name,
        roles: unlessEmpty(namesOf(roles.filter((role) => roleIds.includes(role.id)))),
        teams: unlessEmpty(namesOf(teams.filter((team) => teamIds.includes(team.id)))),
      }))
      .filter(({ name, roles, teams }) =>
        [name, ...(roles ?? []), ...(teams ?? [])].some((text) => folded(text).includes(query)),
      );
    const { items, extent } = pageOf(members, input.offset);
    return { members: items, ...extent };
  },
});
