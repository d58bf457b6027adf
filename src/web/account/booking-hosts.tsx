import { graphql, type ResultOf } from '../../client/graphql';
import { everyPage } from '../api/every-page';
import { useRead } from '../api/use-read';
import { Picker, toggled } from '../ui/picker';

const MEMBERS = graphql(`
  query BookableMembers($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      me {
        id
      }
      members(first: 100, after: $after) {
        nodes {
          id
          name
          bookable
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const readMembers = everyPage(({ guild }: ResultOf<typeof MEMBERS>) => guild?.members);

interface HostsProps {
  guildId: string;
  /** With none, the link's owner is its host. */
  items: string[];
  onChange: (ids: string[]) => void;
}

/** Whose times a link offers. It is left out while there is nobody but the owner to choose. */
export function Hosts({ guildId, items, onChange }: HostsProps) {
  const guild = useRead(MEMBERS, { guildId }, undefined, readMembers).data?.guild;
  if (!guild) return null;
  const chosen = items.length > 0 ? items : [guild.me.id];
  const options = guild.members.nodes.filter(
    ({ id, bookable }) => bookable || id === guild.me.id || chosen.includes(id),
  );
  if (options.length < 2) return null;
  const names = chosen.flatMap((hostId) => options.find(({ id }) => id === hostId)?.name ?? []);
  return (
    <fieldset className="field">
      <legend>Hosts</legend>
      <Picker
        look="plain"
        aria-label="Choose the hosts"
        face={<span className="clip">{names.join(', ')}</span>}
        {...{ options, chosen }}
        onToggle={(id, isHost) => onChange(toggled(chosen, id, isHost))}
      />
      <small>A booking goes to the first who is free.</small>
    </fieldset>
  );
}
