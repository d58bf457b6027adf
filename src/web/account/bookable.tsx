import { SET_MEMBER } from '../admin/members/use-memberships';
import { useChoices } from '../admin/use-choices';
import { write } from '../api/client';
import { catchUp } from '../live/catch-up';
import { useRecords, useWorkspace } from '../live/workspace';
import { Check } from '../ui/form';
import { Section, type WorkspaceProps } from './section';

/** A member's consent to being a host of other members' booking links. */
export function Bookable({ guild: { id: guildId, me } }: WorkspaceProps) {
  const workspace = useWorkspace();
  const isBookable = useRecords('members').some(({ id, bookable }) => id === me.id && bookable);
  const { choose, shown } = useChoices<boolean>(() => catchUp(workspace));
  const set = (bookable: boolean) =>
    choose(me.id, bookable, () =>
      write(SET_MEMBER, { guildId, id: me.id, input: { bookable } }, { repeatable: true }),
    );
  return (
    <Section title="Other members’ links">
      <Check
        role="switch"
        label="Others may name me as a host"
        hint="Guests of their links can then book your free times."
        checked={shown(me.id, isBookable)}
        onChange={({ target }) => set(target.checked)}
      />
    </Section>
  );
}
