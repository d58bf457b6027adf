import { useEffect } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import { Row, Section, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { useAction } from '../api/use-action';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { Button } from '../ui/button';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Loaded, Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { InstallButton } from './discord-install';
import { JoinRolesForm } from './discord-join-roles';

const CONNECTION = graphql(`
  query DiscordConnection($guildId: ID!) {
    viewer {
      id
      identities {
        id
        provider
      }
    }
    guild(id: $guildId) {
      discord {
        configured
        installable
        serverId
        serverName
        joinRoleIds
        roles {
          id
          name
          isAdministrator
        }
        polledAt
        pollFailure
      }
    }
  }
`);

const SET = graphql(`
  mutation SetDiscord($guildId: ID!, $input: DiscordInput!) {
    discordSet(guildId: $guildId, input: $input) {
      serverId
    }
  }
`);

const DISCONNECT = graphql(`
  mutation DisconnectDiscord($guildId: ID!) {
    discordDisconnect(guildId: $guildId)
  }
`);

type Data = ResultOf<typeof CONNECTION>;
type Connection = NonNullable<Data['guild']>['discord'];

/** A poll that changes no member is not in the stream. */
const REFRESH_MS = 5000;

function whoMayJoin({ serverId, joinRoleIds, roles }: Connection): string {
  if (serverId && joinRoleIds.includes(serverId)) return 'Everyone on the server';
  const names = roles.filter(({ id }) => joinRoleIds.includes(id)).map(({ name }) => name);
  return names.join(', ') || 'Nobody yet';
}

export function DiscordConnection(props: WorkspaceProps) {
  const { guild, viewer, dates } = props;
  const guildId = guild.id;
  const revision = useChangeCount(({ type }) => type === 'guild.updated' || type.startsWith('role.'));
  const reading = useRead(CONNECTION, { guildId }, revision);
  const { reload } = reading;
  const checking = useAction();
  const mayChange = viewer.id === guild.ownerId || viewer.isOperator;

  const isConnected = Boolean(reading.data?.guild?.discord.serverId);
  useEffect(() => {
    const timer = isConnected ? setInterval(() => document.hidden || void reload(), REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  }, [isConnected, reload]);

  const set = (input: { joinRoleIds?: string[] }) => write(SET, { guildId, input }).then(reload);
  const check = () => set({}).then(() => toast('The server is being read.'));

  function rows(discord: Connection, { identities }: Data['viewer']) {
    const { configured, installable, serverId, serverName, polledAt } = discord;
    if (!configured)
      return (
        <Row name="Not set up" facts={['An operator makes a Discord app, and sets DISCORD_BOT_TOKEN']} />
      );
    const isLinked = identities.some(({ provider }) => provider === 'DISCORD');
    const install = mayChange && installable && (
      <InstallButton {...props} isLinked={isLinked} isAgain={!!serverId} />
    );
    if (!serverId) {
      const who = installable ? 'The owner can connect one' : 'An operator can connect one through the API';
      return (
        <Row name="No server is connected" facts={[install ? 'Nobody joins until you choose who may' : who]}>
          {install}
        </Row>
      );
    }
    return (
      <>
        <Row name={serverName ?? serverId} facts={['Connected', !mayChange && 'the owner can change this']}>
          {mayChange && (
            <div className="row">
              {install}
              <ConfirmButton
                label="Disconnect"
                aria-label="Disconnect Discord"
                title="Disconnect the server?"
                confirm="Disconnect server"
                onConfirm={() => write(DISCONNECT, { guildId }).then(reload)}
              >
                Its commands and direct messages stop. Members and roles stay, and no longer follow it.
              </ConfirmButton>
            </div>
          )}
        </Row>
        <Row name="Who may join" facts={[whoMayJoin(discord)]}>
          {mayChange && (
            <DialogButton label="Choose roles" title="Who may join">
              {(close) => (
                <JoinRolesForm
                  {...discord}
                  serverId={serverId}
                  onSave={(joinRoleIds) => set({ joinRoleIds }).then(close)}
                  onCancel={close}
                />
              )}
            </DialogButton>
          )}
        </Row>
        <Row
          name="Members and roles"
          facts={[
            polledAt ? `Last read ${dates.full(polledAt)}` : 'Not read in full yet',
            'every ten minutes',
          ]}
        >
          {mayChange && (
            <Button busy={checking.busy} onClick={() => checking.run(check)}>
              Read now
            </Button>
          )}
        </Row>
      </>
    );
  }

  return (
    <Section
      title="Discord"
      lead="Members work with /task, get their notices there, and have the server’s names and roles."
    >
      {checking.error && <Notice tone="danger">{checking.error}</Notice>}
      <Loaded of={reading}>
        {({ guild: found, viewer: self }) =>
          found && (
            <>
              <ul className="list">{rows(found.discord, self)}</ul>
              {found.discord.pollFailure && (
                <Notice tone="danger">The last reading failed. {found.discord.pollFailure}</Notice>
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
