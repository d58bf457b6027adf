import type { Permission } from '../../../client';
import { PERMISSIONS, permissionsAt } from './catalogue';
import { heldBy, keyOf, type Standing, type Subject } from './holdings';

export interface Warning {
  title: string;
  text: string;
  confirm: string;
}

/** What to ask before `subject` is granted `next` in place of what it has, if anything. */
export function warningFor(
  standing: Standing,
  myId: string,
  subject: Subject,
  next: readonly Permission[],
): Warning | undefined {
  const { guild, project, ownOf } = standing;
  if (project?.isPersonal && subject.kind !== 'user' && ownOf(subject).length === 0 && next.length > 0)
    return {
      title: `Open this personal project to ${subject.name}?`,
      text:
        subject.id === guild.id
          ? `Every member gets into “${project.name}”, and so does whoever joins later.`
          : `Everyone in the ${subject.kind} gets into “${project.name}”. Those who manage members can add people to it without asking you.`,
      confirm: 'Share the project',
    };

  return lossFrom(standing, myId, { ownOf: (each) => (keyOf(each) === keyOf(subject) ? next : ownOf(each)) });
}

/** What to ask before I am no longer in a role or a team. Only those who manage permissions know what it gives. */
export function warningForLeaving(standing: Standing, myId: string, group: Subject, areGrantsKnown: boolean) {
  const me = standing.members.get(myId);
  const field = group.kind === 'role' ? 'roleIds' : 'teamIds';
  if (!me?.[field].includes(group.id) || myId === standing.guild.ownerId) return undefined;
  const members = new Map([[myId, { ...me, [field]: me[field].filter((id) => id !== group.id) }]]);
  const loss = areGrantsKnown ? lossFrom(standing, myId, { members }) : undefined;
  if (loss ?? (areGrantsKnown && standing.grantsOf(group).projects.length === 0)) return loss;
  return givingUp(`You lose whatever you hold only through ${group.name}.`);
}

/** What to ask before a role stops being an administrator role. */
export function warningForDemoting(standing: Standing, myId: string, role: Subject) {
  const { grantsOf } = standing;
  return lossFrom(standing, myId, {
    grantsOf: (each) =>
      keyOf(each) === keyOf(role) ? { ...grantsOf(each), platformPermissions: '0' } : grantsOf(each),
  });
}

const givingUp = (loss: string): Warning => ({
  title: 'Give up your own access?',
  text: `${loss} Only someone else can give that back to you.`,
  confirm: 'Give it up',
});

function lossFrom(standing: Standing, myId: string, change: Partial<Standing>): Warning | undefined {
  const me: Subject = { kind: 'user', id: myId, name: 'you' };
  const [before, after] = [heldBy(standing, me), heldBy({ ...standing, ...change }, me)];
  const lost = permissionsAt(!!standing.project).filter(
    (permission) => before.has(permission) && !after.has(permission),
  );
  if (lost.length === 0) return undefined;
  const names = new Intl.ListFormat('en-GB').format(
    lost.map((permission) => PERMISSIONS[permission].name.toLowerCase()),
  );
  return givingUp(`You could no longer ${names}.`);
}
