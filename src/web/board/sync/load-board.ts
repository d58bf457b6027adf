import { read, readAll } from '../../api/client';
import { datesOf } from '../../ui/dates';
import { CARDS, FRAME, MEMBERS, MILESTONES, type Permission, PROJECTS } from './documents';

export interface BoardRef {
  guildId: string;
  /** An id, or `default`. */
  projectId: string;
}

/** Everything of a board but its cards. The cursor is read first, so no later change can be missed. */
export async function loadFrame(ref: BoardRef) {
  const { guildId } = ref;
  const { guild } = await read(FRAME, { ...ref });
  if (!guild) throw new Error('This workspace is gone.');
  const [projects, members, milestones] = await Promise.all([
    readAll(async (after) => (await read(PROJECTS, { guildId, after })).guild?.projects),
    readAll(async (after) => (await read(MEMBERS, { guildId, after })).guild?.members),
    guild.project
      ? readAll(async (after) => (await read(MILESTONES, { ...ref, after })).guild?.project?.milestones)
      : [],
  ]);
  const actors = [...members, ...guild.coworkers, ...guild.roles];
  const project = guild.project?.inBin ? null : guild.project;
  return {
    guild,
    project,
    projects,
    members,
    milestones,
    /** Whoever can be assigned. */
    actors,
    dates: datesOf(guild),
    labels: new Map(guild.labels.map((label) => [label.id, label])),
    names: new Map(actors.map(({ id, name }) => [id, name])),
    can: (permission: Permission) => project?.myPermissions.includes(permission) ?? false,
  };
}

export const loadCards = (ref: BoardRef) =>
  readAll(async (after) => (await read(CARDS, { ...ref, after })).guild?.project?.tasks);

export type Frame = Awaited<ReturnType<typeof loadFrame>>;
export type Column = NonNullable<Frame['project']>['columns'][number];
