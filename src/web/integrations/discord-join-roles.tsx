import { useState } from 'react';
import { Check, Form } from '../ui/form';

interface JoinRolesProps {
  serverId: string;
  roles: { id: string; name: string; isAdministrator: boolean }[];
  joinRoleIds: string[];
  onSave: (joinRoleIds: string[]) => Promise<void>;
  onCancel: () => void;
}

/** Chooses whose holders may join. Only what was ticked or unticked here changes, whatever has been saved meanwhile. */
export function JoinRolesForm({ serverId, roles, joinRoleIds, onSave, onCancel }: JoinRolesProps) {
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const isChosen = (id: string) => choices[id] ?? joinRoleIds.includes(id);
  const options = [{ id: serverId, name: 'Everyone on the server', isAdministrator: false }, ...roles];

  return (
    <Form
      submit="Save"
      onCancel={onCancel}
      onSubmit={() => onSave(options.map(({ id }) => id).filter(isChosen))}
    >
      <p className="muted">
        They become members with their first command or sign-in. Unticking a role here removes nobody; taking
        it from someone in Discord does.
      </p>
      <div role="group" aria-label="Roles that may join" className="stack">
        {options.map(({ id, name, isAdministrator }) => (
          <Check
            key={id}
            checked={isChosen(id)}
            onChange={({ target: { checked } }) => setChoices((before) => ({ ...before, [id]: checked }))}
            label={
              <>
                {name} {isAdministrator && <span className="muted">· has every permission here</span>}
              </>
            }
          />
        ))}
      </div>
      <p className="muted">
        {isChosen(serverId)
          ? 'Anyone who gets onto the server can join. Answers about projects that @everyone sees go to the channel.'
          : 'Each answer is shown only to whoever asked, since others in the channel may not be members.'}
      </p>
    </Form>
  );
}
