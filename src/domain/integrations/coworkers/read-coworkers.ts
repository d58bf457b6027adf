import type { Row } from '../../../../entities/columns';
import { Coworker } from '../../../../entities/coworker';
import { Member } from '../../../../entities/member';
import { hasModel } from '../../../platform/model';
import type { Settings } from '../../../platform/settings';
import type { Reader } from '../../kernel/reader';
import { memberNames, membersByIds } from '../../people/members/read-members';

export const listCoworkers = (reader: Reader) => reader.all(Coworker);

export const coworkersByIds = (reader: Reader, ids: string[]) => reader.byIds(Coworker, ids);

export function worksIn({ directory }: Reader, { projectIds }: Row<Coworker>, projectId: string): boolean {
  const project = directory.projects.get(projectId);
  if (!project || project.inBin) return false;
  return projectIds.length > 0 ? projectIds.includes(projectId) : !project.isPersonal;
}

/** Those of its projects that the reader may know of. */
export const projectsInSight = ({ access }: Reader, { projectIds }: Row<Coworker>) =>
  projectIds.filter((id) => access.can('VIEW_TASKS', id));

/** What keeps a coworker from part of its work, if anything does. A sponsor counts only while their seat is pro. */
export function statusOf(settings: Settings, { enabled }: Row<Coworker>, sponsor?: Row<Member> | null) {
  if (!enabled) return 'DISABLED';
  if (!hasModel(settings)) return 'NO_MODEL';
  return sponsor?.seat === 'PRO' ? 'READY' : 'NO_SPONSOR';
}

/** For workspace health: the enabled coworkers that lack a model, and those that have one but lack a sponsor. */
export async function countIdleCoworkers(reader: Reader) {
  const coworkers = await listCoworkers(reader);
  const sponsors = await membersByIds(
    reader,
    coworkers.flatMap(({ sponsorSeatId }) => sponsorSeatId ?? []),
  );
  const statuses = coworkers.map((coworker) =>
    statusOf(
      reader.services.settings,
      coworker,
      sponsors.find(({ id }) => id === coworker.sponsorSeatId),
    ),
  );
  const count = (wanted: string) => statuses.filter((status) => status === wanted).length;
  return { withoutModel: count('NO_MODEL'), withoutSponsor: count('NO_SPONSOR') };
}

export async function listSponsorSeats(reader: Reader) {
  reader.require('MANAGE_SETTINGS');
  const ids = (await reader.all(Member, { seat: 'PRO' })).map(({ id }) => id);
  const names = await memberNames(reader, ids);
  return ids.map((id) => ({ id, userId: id, name: names.get(id) ?? id }));
}
