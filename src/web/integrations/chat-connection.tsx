import { graphql } from '../../client/graphql';
import { Row, Section, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Field, Form } from '../ui/form';
import { Loaded } from '../ui/states';

const CHAT_APP = graphql(`
  query ChatTeam($guildId: ID!) {
    guild(id: $guildId) {
      chatApp {
        configured
        teamId
      }
    }
  }
`);

const SET_TEAM = graphql(`
  mutation SetChatTeam($guildId: ID!, $input: ChatTeamInput!) {
    chatTeamSet(guildId: $guildId, input: $input)
  }
`);

export function ChatConnection({ guild: { id: guildId }, viewer }: WorkspaceProps) {
  const reading = useRead(
    CHAT_APP,
    { guildId },
    useChangeCount(({ type }) => type === 'guild.updated'),
  );
  const setTeam = (teamId: string | null) =>
    write(SET_TEAM, { guildId, input: { teamId } }).then(reading.reload);

  function team({ configured, teamId }: { configured: boolean; teamId: string }) {
    if (!configured)
      return (
        <Row name="Not set up" facts={['An operator makes a Slack app, and sets SLACK_SIGNING_SECRET']} />
      );
    // With no team named, a workspace answers the team that has its own id.
    const isNamed = teamId !== guildId;
    return (
      <Row
        name={isNamed ? `Team ${teamId}` : 'No team is named'}
        facts={[
          isNamed
            ? 'Members link their own accounts under Chat app'
            : 'Only a team with this workspace’s id is answered',
          !viewer.isOperator && 'an operator can change this',
        ]}
      >
        {viewer.isOperator && (
          <DialogButton label={isNamed ? 'Change team' : 'Connect a team'}>
            {(close) => (
              <Form
                submit="Save team"
                draft={`chat team ${guildId}`}
                onCancel={close}
                onSubmit={({ text }) => setTeam(text('teamId').trim()).then(close)}
              >
                <Field
                  label="Team id"
                  name="teamId"
                  defaultValue={isNamed ? teamId : ''}
                  placeholder="T024BE7LD"
                  hint="“/guildhall list” in that team replies with it. Another team ends every member’s link."
                  required
                />
              </Form>
            )}
          </DialogButton>
        )}
        {viewer.isOperator && isNamed && (
          <ConfirmButton
            label="Disconnect"
            title="Disconnect the team?"
            confirm="Disconnect team"
            onConfirm={() => setTeam(null)}
          >
            Its commands stop working here, and every member’s link ends.
          </ConfirmButton>
        )}
      </Row>
    );
  }

  return (
    <Section title="Slack" lead="Members add and finish tasks with /guildhall, and get their notices there.">
      <Loaded of={reading}>{({ guild }) => guild && <ul className="list">{team(guild.chatApp)}</ul>}</Loaded>
    </Section>
  );
}
