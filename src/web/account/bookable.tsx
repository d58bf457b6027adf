import { graphql } from '../../client/graphql';
import { SET_MEMBER } from '../admin/members/use-memberships';
import { useChoices } from '../admin/use-choices';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { Check } from '../ui/form';
import { Loaded } from '../ui/states';
import { Section, type WorkspaceProps } from './section';

const BOOKABLE = graphql(`
  query OwnBookable($guildId: ID!) {
    guild(id: $guildId) {
      me {
        bookable
      }
    }
  }
`);

/** A member's consent to being a host of other members' booking links. */
export function Bookable({ guild: { id: guildId, me } }: WorkspaceProps) {
  const revision = useChangeCount(({ type }) => type === 'member.updated');
  const reading = useRead(BOOKABLE, { guildId }, revision);
  const { choose, shown } = useChoices<boolean>(reading.reload);
  const set = (bookable: boolean) =>
    choose(me.id, bookable, () =>
      write(SET_MEMBER, { guildId, id: me.id, input: { bookable } }, { repeatable: true }),
    );
  return (
    <Section title="Other members’ links">
      <Loaded of={reading}>
        {({ guild }) => (
          <Check
            role="switch"
            label="Others may name me as a host"
            hint="Guests of their links can then book your free times."
            checked={shown(me.id, !!guild?.me.bookable)}
            onChange={({ target }) => set(target.checked)}
          />
        )}
      </Loaded>
    </Section>
  );
}
