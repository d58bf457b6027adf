import { useDirectory } from '../live/directory';
import { Picker, toggled } from '../ui/picker';

interface HostsProps {
  /** With none, the link's owner is its host. */
  items: string[];
  onChange: (ids: string[]) => void;
}

/** Whose times a link offers. It is left out while there is nobody but the owner to choose. */
export function Hosts({ items, onChange }: HostsProps) {
  const { guild, members } = useDirectory();
  const chosen = items.length > 0 ? items : [guild.me.id];
  const options = members.filter(({ id, bookable }) => bookable || id === guild.me.id || chosen.includes(id));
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
