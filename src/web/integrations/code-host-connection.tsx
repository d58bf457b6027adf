import { graphql } from '../../client/graphql';
import { Row, Section, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { NewSecret } from './secret';

const PUSH_HOOK = graphql(`
  query PushHook($guildId: ID!) {
    guild(id: $guildId) {
      codeHostKey
      finishTasksOnPush
    }
  }
`);

const CREATE = graphql(`
  mutation CreateCodeHostKey($guildId: ID!) {
    codeHostKeyCreate(guildId: $guildId) {
      url
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteCodeHostKey($guildId: ID!) {
    codeHostKeyDelete(guildId: $guildId)
  }
`);

export function CodeHostConnection({ guild: { id: guildId } }: WorkspaceProps) {
  const reading = useRead(
    PUSH_HOOK,
    { guildId },
    useChangeCount(({ type }) => type === 'guild.updated'),
  );
  const make = async () => (await write(CREATE, { guildId }).finally(reading.reload)).codeHostKeyCreate.url;

  return (
    <Section title="GitHub and GitLab" lead="A pushed commit that names #42 is noted in that task’s history.">
      <Loaded of={reading}>
        {({ guild }) => (
          <ul className="list">
            <Row
              name={guild?.codeHostKey ? 'The push hook is on' : 'The push hook is off'}
              facts={[
                guild?.codeHostKey
                  ? 'Its address is the secret'
                  : 'Switch it on to get an address for your repositories',
                guild?.finishTasksOnPush && '“Fixes #42” finishes the task',
              ]}
            >
              <DialogButton
                label={guild?.codeHostKey ? 'New address' : 'Switch on'}
                title="The push hook’s address"
              >
                {(close) => (
                  <NewSecret
                    submit="Make the address"
                    warning={
                      guild?.codeHostKey
                        ? 'Repositories that use the present address stop being heard at once.'
                        : 'Whoever has the address can note commits in this workspace’s tasks.'
                    }
                    label="Push hook address"
                    hint="Add it to the repository as a webhook for push events."
                    {...{ make, close }}
                  />
                )}
              </DialogButton>
              {guild?.codeHostKey && (
                <ConfirmButton
                  label="Switch off"
                  title="Switch the push hook off?"
                  confirm="Switch it off"
                  onConfirm={() => write(DELETE, { guildId }).then(reading.reload)}
                >
                  Its address stops working. Commits that are already noted stay.
                </ConfirmButton>
              )}
            </Row>
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
