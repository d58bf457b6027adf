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

  const me: Subject = { kind: 'user', id: myId, name: 'you' };
  const before = heldBy(standing, me);
  const after = heldBy(
    { ...standing, ownOf: (each) => (keyOf(each) === keyOf(subject) ? next : ownOf(each)) },
    me,
  );
  const lost = permissionsAt(!!project).filter(
    (permission) => before.has(permission) && !after.has(permission),
  );
  if (lost.length === 0) return undefined;
  const names = new Intl.ListFormat('en-GB').format(
    lost.map((permission) => PERMISSIONS[permission].name.toLowerCase()),
  );
  return {
    title: 'Give up your own access?',
    text: `You could no longer ${names}. Only someone else can give that back to you.`,
    confirm: 'Give it up',
  };
}
