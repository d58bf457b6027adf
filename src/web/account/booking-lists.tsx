import { type ReactNode, useState } from 'react';
import { graphql, type VariablesOf } from '../../client/graphql';
import { write } from '../api/client';
import { codeOf } from '../api/failures';
import { useAction } from '../api/use-action';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { Button } from '../ui/button';
import { DialogButton } from '../ui/dialog';
import { Form, TextField } from '../ui/form';
import { Pager } from '../ui/pager';
import { Loaded, Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { BOOKING_ROW, BookingRow, type ListedBooking } from './booking-row';
import { List, Section, type WorkspaceProps } from './section';

const BOOKINGS = graphql(
  `
    query HostBookings($guildId: ID!, $period: BookingPeriod, $statuses: [BookingStatus!], $after: String) {
      guild(id: $guildId) {
        bookings(period: $period, statuses: $statuses, first: 20, after: $after) {
          nodes {
            ...BookingRow
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [BOOKING_ROW],
);

const CONFIRM = graphql(`
  mutation ConfirmBooking($guildId: ID!, $id: ID!, $start: DateTime!) {
    bookingConfirm(guildId: $guildId, id: $id, start: $start) {
      id
    }
  }
`);

const DECLINE = graphql(`
  mutation DeclineBooking($guildId: ID!, $id: ID!, $reason: String) {
    bookingDecline(guildId: $guildId, id: $id, reason: $reason) {
      id
    }
  }
`);

const CANCEL = graphql(`
  mutation CancelAsHost($guildId: ID!, $id: ID!, $reason: String) {
    bookingCancelAsHost(guildId: $guildId, id: $id, reason: $reason) {
      id
    }
  }
`);

type Filter = Pick<VariablesOf<typeof BOOKINGS>, 'period' | 'statuses'>;

interface BookingListProps extends WorkspaceProps {
  filter: Filter;
  empty: string;
  actionsFor?: (booking: ListedBooking, reload: () => Promise<void>) => ReactNode;
}

function BookingList({ guild: { id: guildId }, viewer, dates, filter, empty, actionsFor }: BookingListProps) {
  const [after, setAfter] = useState<string | null>(null);
  const changes = useChangeCount(({ type }) => type.startsWith('booking.'));
  const reading = useRead(BOOKINGS, { guildId, ...filter, after }, changes);
  return (
    <Loaded of={reading}>
      {({ guild }) => (
        <>
          <List empty={empty}>
            {guild?.bookings.nodes.map((booking) => (
              <BookingRow key={booking.id} booking={booking} dates={dates} viewerId={viewer.id}>
                {actionsFor?.(booking, reading.reload)}
              </BookingRow>
            ))}
          </List>
          <Pager {...{ after, setAfter }} pageInfo={guild?.bookings.pageInfo} />
        </>
      )}
    </Loaded>
  );
}

interface CallOffProps {
  label: string;
  submit: string;
  booking: ListedBooking;
  when: string;
  onSubmit: (reason: string | undefined) => Promise<unknown>;
}

const CallOff = ({ label, submit, booking, when, onSubmit }: CallOffProps) => (
  <DialogButton label={label} title={`${label} the booking with ${booking.name}?`}>
    {(close) => (
      <Form
        submit={submit}
        look="danger"
        cancel="Go back"
        draft={`booking reason ${booking.id}`}
        onCancel={close}
        onSubmit={({ optional }) => onSubmit(optional('reason')).then(close)}
      >
        <p className="muted">They are told by mail, and {when} is offered to others.</p>
        <TextField label="Reason (optional)" name="reason" maxLength={2000} hint="The guest reads this." />
      </Form>
    )}
  </DialogButton>
);

export function BookingRequests(props: WorkspaceProps) {
  const { guild, dates } = props;
  const { run, error } = useAction();

  async function confirm({ id, name, start }: ListedBooking) {
    await write(CONFIRM, { guildId: guild.id, id, start }).catch((failure: unknown) => {
      if (codeOf(failure) !== 'VERSION_CONFLICT') throw failure;
      throw new Error(`${name} has asked for another time, so nothing was confirmed. Look at it first.`);
    });
    toast(`Confirmed for ${name}: ${dates.full(start)}.`);
  }

  return (
    <Section title="Requests" lead={`Each holds its time until you answer. Times are in ${dates.zone}.`}>
      {error && <Notice tone="danger">{error}</Notice>}
      <BookingList
        {...props}
        filter={{ period: 'UPCOMING', statuses: ['PENDING', 'RESCHEDULED'] }}
        empty="No request is waiting for you."
        actionsFor={(booking, reload) => (
          <div className="row">
            <CallOff
              label="Decline"
              submit="Decline request"
              booking={booking}
              when={dates.full(booking.start)}
              onSubmit={(reason) =>
                write(DECLINE, { guildId: guild.id, id: booking.id, reason }).then(reload)
              }
            />
            <Button look="primary" onClick={() => run(() => confirm(booking).finally(reload))}>
              Confirm
            </Button>
          </div>
        )}
      />
    </Section>
  );
}

const TABS = {
  Upcoming: { filter: { period: 'UPCOMING', statuses: ['CONFIRMED'] }, empty: 'No booking is coming up.' },
  Past: { filter: { period: 'PAST' }, empty: 'No booking is over yet.' },
  'Called off': {
    filter: { period: 'UPCOMING', statuses: ['CANCELLED', 'DECLINED', 'EXPIRED'] },
    empty: 'No upcoming booking was called off.',
  },
} satisfies Record<string, { filter: Filter; empty: string }>;

type Tab = keyof typeof TABS;

export function Bookings(props: WorkspaceProps) {
  const { guild, dates } = props;
  const [tab, setTab] = useState<Tab>('Upcoming');
  const tabs = (
    <div className="booking-tabs" role="group" aria-label="Which bookings">
      {(Object.keys(TABS) as Tab[]).map((name) => (
        <Button key={name} look="quiet" aria-pressed={name === tab} onClick={() => setTab(name)}>
          {name}
        </Button>
      ))}
    </div>
  );
  return (
    <Section title="Bookings" action={tabs}>
      <BookingList
        key={tab}
        {...props}
        {...TABS[tab]}
        actionsFor={(booking, reload) =>
          tab === 'Upcoming' && (
            <CallOff
              label="Cancel"
              submit="Cancel booking"
              booking={booking}
              when={dates.full(booking.start)}
              onSubmit={(reason) => write(CANCEL, { guildId: guild.id, id: booking.id, reason }).then(reload)}
            />
          )
        }
      />
    </Section>
  );
}
