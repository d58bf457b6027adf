import type { FieldChange } from '../../../entities/change';
import { Folder } from '../../../entities/folder';
import type { Identified, RecordClass } from '../../../entities/guild-record';
import { Label } from '../../../entities/label';
import { Milestone } from '../../../entities/milestone';
import type { ViewPermission } from '../../../entities/permission';
import { Team } from '../../../entities/team';
import { Topic } from '../../../entities/topic';
import { holdersOf } from './audience';
import type { Directory } from './directory';
import { couldBeIdOf, type Reader } from './reader';
import { findRecords } from './records.sql';
import { eachGivingWay } from './slices';

// The log keeps, beside each id that changed, the name that it stood for. Names change and records go.

interface Named {
  id: string;
  name: string;
  /** The audience token that it takes to know the name. */
  seenBy?: string;
}

/** `directories` holds the guild as the transaction found it and as it leaves it. */
type Source = (reader: Reader, ids: string[], directories: Directory[]) => Named[] | Promise<Named[]>;

const stored =
  (entity: RecordClass<Identified & { name: string; projectId?: string }>, view?: ViewPermission): Source =>
  async ({ sql, guildId }, ids) =>
    (await findRecords(sql, entity, guildId, ids.filter(couldBeIdOf(entity)), 'brief')).map(
      ({ id, name, projectId }) => ({ id, name, seenBy: view && holdersOf(view, projectId) }),
    );

const people: Source = async ({ directory, sql }, ids) =>
  [...(await directory.namesOf(sql, ids))].map(([id, name]) => ({ id, name }));

const roles: Source = (_, ids, directories) =>
  directories.flatMap((directory) => ids.flatMap((id) => directory.roles.get(id) ?? []));

const projectsAndColumns: Source = (_, ids, directories) => {
  const wanted = new Set(ids);
  return [...new Set(directories)].flatMap(({ projects }) =>
    [...projects.values()].flatMap((project) =>
      [project, ...project.columns]
        .filter(({ id }) => wanted.has(id))
        .map(({ id, name }) => ({ id, name, seenBy: holdersOf('VIEW_TASKS', project.id) })),
    ),
  );
};

const folders = stored(Folder);

const SOURCES: Record<string, Source> = {
  projectId: projectsAndColumns,
  columnId: projectsAndColumns,
  milestoneId: stored(Milestone, 'VIEW_TASKS'),
  topicId: stored(Topic, 'VIEW_DOCUMENTS'),
  labelIds: stored(Label),
  teamIds: stored(Team),
  folderId: folders,
  // A task's parent is secret, and never comes here.
  parentId: folders,
  roleIds: roles,
  assignedRoleIds: roles,
  assignedUserIds: people,
  watcherIds: people,
  inviteeIds: people,
  acceptedIds: people,
  declinedIds: people,
  ownerId: people,
  managerId: people,
  creatorId: people,
};

const idsIn = (value: unknown) => [value].flat().filter((id) => typeof id === 'string');

function label(change: FieldChange, side: 'from' | 'to', known: Map<string, Named>): void {
  const named = idsIn(change[side]).flatMap((id) => known.get(id) ?? []);
  if (named.length === 0) return;
  change[`${side}Label`] = named.map(({ name }) => name).join(', ');
  change[`${side}SeenBy`] = named[0]?.seenBy;
}

/** Adds the names to the changes that hold ids. */
export async function addLabels(reader: Reader, changes: FieldChange[], directories: Directory[]) {
  const bySource = new Map<Source, FieldChange[]>();
  for (const change of changes) {
    const source = change.withheld ? undefined : SOURCES[change.field];
    if (source && !bySource.get(source)?.push(change)) bySource.set(source, [change]);
  }
  for (const [source, own] of bySource) {
    const ids = [...new Set(own.flatMap(({ from, to }) => [...idsIn(from), ...idsIn(to)]))];
    const known = new Map((await source(reader, ids, directories)).map((named) => [named.id, named]));
    await eachGivingWay(reader.guildId, own, (change) => {
      label(change, 'from', known);
      label(change, 'to', known);
    });
  }
}

/** The changes without the names that a reader, who `holds` some audience tokens, may not know. */
export const withLabelsSeen = (changes: FieldChange[], holds: (token: string) => boolean): FieldChange[] =>
  changes.map((change) => {
    const { fromSeenBy, toSeenBy } = change;
    const [hidesFrom, hidesTo] = [fromSeenBy && !holds(fromSeenBy), toSeenBy && !holds(toSeenBy)];
    return hidesFrom || hidesTo
      ? { ...change, ...(hidesFrom && { fromLabel: undefined }), ...(hidesTo && { toLabel: undefined }) }
      : change;
  });

export function withoutLabels(change: FieldChange): FieldChange {
  const { fromLabel: _from, toLabel: _to, fromSeenBy: _fromBy, toSeenBy: _toBy, ...ids } = change;
  return ids;
}
