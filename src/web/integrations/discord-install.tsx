import { graphql } from '../../client/graphql';
import { CurrentPassword } from '../account/current-password';
import type { WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { DialogButton } from '../ui/dialog';
import { Form, type FormValues } from '../ui/form';

const START_INSTALL = graphql(`
  mutation StartDiscordInstall($guildId: ID!, $currentPassword: String) {
    discordInstallStart(guildId: $guildId, currentPassword: $currentPassword)
  }
`);

/** Sends the owner to Discord, to add the app to a server. */
export function InstallButton({
  guild,
  viewer,
  isLinked,
  isAgain,
}: WorkspaceProps & { isLinked: boolean; isAgain: boolean }) {
  async function install({ optional }: FormValues) {
    const variables = { guildId: guild.id, currentPassword: optional('currentPassword') };
    location.assign((await write(START_INSTALL, variables, { repeatable: true })).discordInstallStart);
  }
  return (
    <DialogButton label={isAgain ? 'Reconnect' : 'Connect a server'}>
      {(close) => (
        <Form submit="Continue to Discord" onSubmit={install} onCancel={close}>
          <p className="muted">
            Choose a server that you manage. Its roles are copied here, and a member who holds one with
            Administrator has every permission.{' '}
            {isAgain && 'Another server would take the place of this one.'}
          </p>
          {!isLinked && (
            <p className="muted">Your Discord account is linked to this one, and will sign you in.</p>
          )}
          {!isLinked && viewer.needsCurrentPassword && <CurrentPassword required />}
        </Form>
      )}
    </DialogButton>
  );
}
