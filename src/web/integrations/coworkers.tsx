import './integrations.css';
import { Plus } from 'lucide-react';
import { graphql, type ResultOf } from '../../client/graphql';
import { List, Row, Section, type WorkspaceProps } from '../account/section';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount, useRecords } from '../live/workspace';
import { Avatar } from '../ui/avatar';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Loaded, Notice } from '../ui/states';
import { COWORKER, CoworkerForm } from './coworker-form';

const COWORKERS = graphql(
  `
    query Coworkers($guildId: ID!) {
      guild(id: $guildId) {
        coworkers {
          ...CoworkerSettings
        }
        sponsorSeatsIfAllowed {
          id
          name
        }
      }
    }
  `,
  [COWORKER],
);

const DELETE = graphql(`
  mutation DeleteCoworker($guildId: ID!, $id: ID!) {
    coworkerDelete(guildId: $guildId, id: $id)
  }
`);

const STATES = {
  READY: ['Ready', 'success'],
  NO_SPONSOR: ['No sponsor', 'warning'],
  NO_MODEL: ['No model', 'warning'],
  DISABLED: ['Off', ''],
};

export default function Coworkers({ guild: { id: guildId, myPermissions } }: WorkspaceProps) {
  const reading = useRead(
    COWORKERS,
    { guildId },
    useChangeCount(({ type }) => /^(coworker|member|project)\./.test(type)),
  );
  const projects = useRecords('projects');
  const mayManage = myPermissions.includes('MANAGE_SETTINGS');
  const { coworkers = [], sponsorSeatsIfAllowed } = reading.data?.guild ?? {};
  const form = { guildId, sponsors: sponsorSeatsIfAllowed ?? [], reload: reading.reload };

  function placesOf({ projectIds, hiddenProjectCount }: ResultOf<typeof COWORKER>) {
    const names = projects.filter(({ id }) => projectIds.includes(id)).map(({ name }) => name);
    const others = projectIds.length - names.length + hiddenProjectCount;
    if (others > 0) names.push(`${others} out of sight`);
    return `in ${names.join(', ') || 'every shared project'}`;
  }

  return (
    <Section
      title="Coworkers"
      lead="A coworker is a language model that comments on a task when it is mentioned or assigned."
      action={
        mayManage &&
        reading.data && (
          <DialogButton look="primary" icon={Plus} label="New coworker">
            {(close) => <CoworkerForm {...form} close={close} />}
          </DialogButton>
        )
      }
    >
      {coworkers.some(({ status }) => status === 'NO_MODEL') && (
        <Notice>
          This server has no language model, so no coworker answers. An operator sets one up with
          OPENAI_API_KEY or OPENAI_BASE_URL.
        </Notice>
      )}
      <Loaded of={reading}>
        {() => (
          <List empty="There are no coworkers.">
            {coworkers.map((coworker) => {
              const { id, name, department, reviewNewTasks, status } = coworker;
              const [state, tone] = STATES[status];
              return (
                <Row
                  key={id}
                  mark={<Avatar name={name} />}
                  name={name}
                  facts={[department, placesOf(coworker), reviewNewTasks && 'reviews new tasks']}
                >
                  <span className={`chip ${tone}`}>{state}</span>
                  {mayManage && (
                    <>
                      <DialogButton label="Edit" title={`Edit ${name}`}>
                        {(close) => <CoworkerForm {...form} {...{ coworker, close }} />}
                      </DialogButton>
                      <ConfirmButton
                        label="Delete"
                        title={`Delete ${name}?`}
                        confirm="Delete coworker"
                        onConfirm={() => write(DELETE, { guildId, id }).then(reading.reload)}
                      >
                        It is taken off its tasks. Its comments stay.
                      </ConfirmButton>
                    </>
                  )}
                </Row>
              );
            })}
          </List>
        )}
      </Loaded>
    </Section>
  );
}
