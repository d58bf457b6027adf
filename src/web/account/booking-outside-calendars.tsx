import { Plus, Trash2 } from 'lucide-react';
import { graphql } from '../../client/graphql';
import { write } from '../api/client';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { ConfirmButton, DialogButton } from '../ui/dialog';
import { Field, Form, type FormValues } from '../ui/form';
import { Loaded, Notice } from '../ui/states';
import { List, Row, Section, type WorkspaceProps } from './section';

const CALENDARS = graphql(`
  query OwnOutsideCalendars($guildId: ID!) {
    guild(id: $guildId) {
      outsideCalendars {
        id
        name
        host
        readAt
        problem
      }
    }
  }
`);

const ADD = graphql(`
  mutation AddOutsideCalendar($guildId: ID!, $input: OutsideCalendarCreateInput!) {
    outsideCalendarCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const REMOVE = graphql(`
  mutation RemoveOutsideCalendar($guildId: ID!, $id: ID!) {
    outsideCalendarDelete(guildId: $guildId, id: $id)
  }
`);

const WhereToFindIt = () => (
  <dl className="answers">
    <div>
      <dt>Google Calendar</dt>
      <dd>Settings, your calendar, Secret address in iCal format</dd>
    </div>
    <div>
      <dt>Outlook</dt>
      <dd>Settings, Shared calendars, Publish a calendar, the ICS link</dd>
    </div>
    <div>
      <dt>Apple Calendar</dt>
      <dd>Share the calendar, Public Calendar</dd>
    </div>
  </dl>
);

export function OutsideCalendars({ guild: { id: guildId }, dates }: WorkspaceProps) {
  const changes = useChangeCount(({ type }) => type.startsWith('outside_calendar.'));
  const reading = useRead(CALENDARS, { guildId }, changes);
  const add = ({ text, optional }: FormValues) =>
    write(ADD, { guildId, input: { url: text('url'), name: optional('name') } }).then(reading.reload);

  return (
    <Section
      title="Outside calendars"
      lead="Their busy times block your slots. Only times are kept."
      action={
        <DialogButton icon={Plus} label="Add a calendar">
          {(close) => (
            // It has no draft, since the address is a secret.
            <Form submit="Add calendar" onSubmit={(values) => add(values).then(close)} onCancel={close}>
              <Field
                label="Address"
                name="url"
                inputMode="url"
                autoComplete="off"
                placeholder="https:// or webcal://"
                required
              />
              <WhereToFindIt />
              <Field label="Name (optional)" name="name" placeholder="Work" maxLength={200} />
            </Form>
          )}
        </DialogButton>
      }
    >
      <Loaded of={reading}>
        {({ guild }) => (
          <List empty="You have added no calendar.">
            {guild?.outsideCalendars.map(({ id, name, host, readAt, problem }) => (
              <Row key={id} name={name} facts={[host !== name && host, `read ${dates.full(readAt)}`]}>
                <ConfirmButton
                  iconOnly
                  icon={Trash2}
                  label={`Remove ${name}`}
                  confirm="Remove calendar"
                  onConfirm={() => write(REMOVE, { guildId, id }).then(reading.reload)}
                >
                  Its busy times are offered to guests again.
                </ConfirmButton>
                {problem && (
                  <div className="whole-line">
                    <Notice tone="danger">{problem} Its last copy still counts.</Notice>
                  </div>
                )}
              </Row>
            ))}
          </List>
        )}
      </Loaded>
    </Section>
  );
}
