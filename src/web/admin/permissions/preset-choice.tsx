import { Choice } from '../../ui/choice';
import { permissionsAt, permissionsOf, PRESETS } from './catalogue';
import { inheritedBy, type Subject } from './holdings';
import type { LiveGrants } from './use-grants';

/** All that a subject holds, as a preset. Since nothing denies, one below what it inherits cannot be chosen. */
export function PresetChoice({ grants, subject }: { grants: LiveGrants; subject: Subject }) {
  const { standing, mine } = grants;
  const counted = permissionsAt(!!standing.project);
  const own = standing.ownOf(subject);
  const inherited = inheritedBy(standing, subject);

  const options = PRESETS.map(({ id, name, note }) => {
    const given = permissionsOf(id);
    const kept = counted.find((permission) => inherited.has(permission) && !given.includes(permission));
    // What is inherited needs no grant, and then follows its source.
    const applied = counted.every((permission) => !given.includes(permission) || inherited.has(permission))
      ? 'NONE'
      : id;
    const isMine = [...own, ...permissionsOf(applied)].every(
      (permission) =>
        mine.includes(permission) || own.includes(permission) === permissionsOf(applied).includes(permission),
    );
    const obstacle = kept
      ? `Holds more through ${inherited.get(kept)}`
      : !isMine && 'Needs more than you hold';
    return {
      id,
      name,
      applied,
      note: obstacle || note,
      disabled: !!obstacle,
      isHeld: counted.every(
        (permission) =>
          given.includes(permission) === (own.includes(permission) || inherited.has(permission)),
      ),
    } as const;
  });

  return (
    <Choice
      className="bare"
      label={`Access of ${subject.name}`}
      options={options}
      value={options.find(({ isHeld }) => isHeld)?.id}
      placeholder="Custom"
      onChoose={(chosen) =>
        grants.applyPreset(subject, options.find(({ id }) => id === chosen)?.applied ?? chosen)
      }
    />
  );
}
