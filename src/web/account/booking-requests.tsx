import { useState } from 'react';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useAction } from '../api/use-action';
import { useRead } from '../api/use-read';
import { Button } from '../ui/button';
import { ConfirmButton } from '../ui/dialog';
import { Pager } from '../ui/pager';
import { Loaded, Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { List, Row, Section, type WorkspaceProps } from './section';

const REQUESTS = graphql(`
  query BookingRequests($guildId: ID!, $after: String) {
    guild(id: $guildId) {
      bookings(statuses: [PENDING, RESCHEDULED], after: $after) {
        nodes {
          id
          status
          title
          start
          name
          email
          notes
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const CONFIRM = graphql(`
  mutation ConfirmBooking($guildId: ID!, $id: ID!) {
    bookingConfirm(guildId: $guildId, id: $id) {
      name
      start
    }
  }
`);

const DECLINE = graphql(`
  mutation DeclineBooking($guildId: ID!, $id: ID!) {
    bookingDecline(guildId: $guildId, id: $id) {
      id
    }
  }
`);

export function BookingRequests({ guild: { id: guildId }, dates }: WorkspaceProps) {
  const [after, setAfter] = useState<string | null>(null);
  const reading = useRead(REQUESTS, { guildId, after });
  const { run, error } = useAction();

  async function confirm(id: string) {
    const { name, start } = (await write(CONFIRM, { guildId, id }).finally(reading.reload)).bookingConfirm;
    toast(`Confirmed for ${name}: ${dates.full(start)}.`);
  }

  return (
    <Section title="Requests" lead={`Each holds its time until you answer. Times are in ${dates.zone}.`}>
      {error && <Notice tone="danger">{error}</Notice>}
      <Loaded of={reading}>
        {({ guild }) => (
          <>
            <List empty="No request is waiting for you.">
              {guild?.bookings.nodes.map(({ id, status, title, start, name, email, notes }) => (
                <Row
                  key={id}
                  name={`${name} · ${dates.full(start)}`}
                  facts={[title, email, status === 'RESCHEDULED' && 'moved by the guest']}
                >
                  <div className="row">
                    <ConfirmButton
                      label="Decline"
                      title={`Decline the request of ${name}?`}
                      confirm="Decline request"
                      onConfirm={() => write(DECLINE, { guildId, id }).then(reading.reload)}
                    >
                      They are told by mail, and the time is offered to others.
                    </ConfirmButton>
                    <Button look="primary" onClick={() => run(() => confirm(id))}>
                      Confirm
                    </Button>
                  </div>
                  {notes && (
                    <p className="written whole-line" dir="auto">
                      {notes}
                    </p>
                  )}
                </Row>
              ))}
            </List>
            <Pager {...{ after, setAfter }} pageInfo={guild?.bookings.pageInfo} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
