import type { Change } from '../../../entities/change';
import type { Row } from '../../../entities/columns';
import { withLabelsSeen } from '../kernel/change-labels';

/**
 * A change as it is told to one reader of the log, who `holds` some audience tokens. If its record moves out of
 * their sight, they are told that it left their project, and none of the ids of where it went.
 */
export function asSeenBy(change: Row<Change>, holds: (token: string) => boolean): Row<Change> {
  const { projectId, previousProjectId, audience } = change;
  const fields = withLabelsSeen(change.fields, holds);
  if (!previousProjectId || audience.some((token) => token.endsWith(` ${projectId}`) && holds(token)))
    return { ...change, fields };
  return {
    ...change,
    projectId: previousProjectId,
    fields: fields.map((each) => (/Ids?$/.test(each.field) ? { field: each.field, withheld: true } : each)),
  };
}
