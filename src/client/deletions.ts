import type { Tables } from './copy';
import type { Table } from './table';

// The stream does not repeat what a deletion takes along, so the copy does here what the service has done.

type Ids = ReadonlySet<string>;

type IdFields<Row> = { [F in keyof Row]: Row[F] extends string[] | string | null ? F : never }[keyof Row];

/** Takes ids out of these lists, and clears these single references. */
function forget<Row extends { id: string }>(table: Table<Row>, fields: IdFields<Row>[], gone: Ids): void {
  table.patch((record) => {
    let patch: object | undefined;
    for (const field of fields) {
      const value = record[field] as string[] | string | null;
      if (Array.isArray(value) ? !value.some((id) => gone.has(id)) : !value || !gone.has(value)) continue;
      const left = Array.isArray(value) ? value.filter((id) => !gone.has(id)) : null;
      patch = { ...patch, [field]: left };
    }
    return patch;
  });
}

export const DELETIONS = {
  /** Also for a task that has only gone out of sight. */
  task: ({ tasks }, gone) => forget(tasks, ['dependencyIds', 'parentId'], gone),
  milestone: ({ tasks }, gone) => forget(tasks, ['milestoneId'], gone),
  coworker: ({ tasks }, gone) => forget(tasks, ['assignedUserIds'], gone),
  team: ({ members }, gone) => forget(members, ['teamIds'], gone),
  topic: ({ documents }, gone) => documents.drop(({ topicId }) => gone.has(topicId ?? '')),
  label({ tasks, documents }, gone) {
    forget(tasks, ['labelIds'], gone);
    forget(documents, ['labelIds'], gone);
  },
  role({ tasks, members }, gone) {
    forget(tasks, ['assignedRoleIds'], gone);
    forget(members, ['roleIds'], gone);
  },
  member({ tasks, events }, gone) {
    forget(tasks, ['assignedUserIds', 'watcherIds'], gone);
    events.drop(({ creatorId }) => gone.has(creatorId));
    forget(events, ['inviteeIds', 'acceptedIds', 'declinedIds'], gone);
  },
} satisfies Record<string, (tables: Tables, gone: Ids) => void>;
