import { CalendarCheck, CalendarClock, CalendarDays, CalendarX, MapPin, UserRound } from 'lucide-react';
import { useMemo, useState } from 'react';
import { write } from '../api/client';
import { codeOf } from '../api/failures';
import { graphql, type ResultOf } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { useQueryParam } from '../shell/use-query-param';
import { Button } from '../ui/button';
import { Form } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Empty, Loaded, Loading, Notice } from '../ui/states';
import { ZoneField } from '../ui/zone-field';
import { Branded, Fact } from './branded';
import { guestHref, type Offer, OFFER, pageDomain, SLOT_TAKEN } from './offer';
import { SlotPicker } from './slot-picker';
import { OWN_ZONE, type Slot, timesIn } from './times';

const BOOKING = graphql(`
  query GuestBooking($id: ID!, $token: String!) {
    booking(id: $id, token: $token) {
      id
      status
      isOver
      reason
      title
      start
      end
      location
      email
      timezone
      calendarKey
      host {
        name
      }
    }
  }
`);

const RESCHEDULE = graphql(`
  mutation Reschedule($id: ID!, $token: String!, $start: DateTime!, $timezone: String) {
    bookingReschedule(id: $id, token: $token, input: { start: $start, timezone: $timezone }) {
      id
    }
  }
`);

const CANCEL = graphql(`
  mutation CancelBooking($id: ID!, $token: String!) {
    bookingCancel(id: $id, token: $token) {
      id
    }
  }
`);

const STATES = {
  PENDING: { icon: CalendarClock, title: 'Waiting for the host to confirm', isOpen: true },
  RESCHEDULED: { icon: CalendarClock, title: 'Waiting for the host to confirm the new time', isOpen: true },
  CONFIRMED: { icon: CalendarCheck, title: 'Your booking is confirmed', isOpen: true },
  DECLINED: { icon: CalendarX, title: 'The host declined this request', isOpen: false },
  CANCELLED: { icon: CalendarX, title: 'This booking is cancelled', isOpen: false },
  EXPIRED: { icon: CalendarX, title: 'This request was not answered in time', isOpen: false },
};

type GuestBooking = ResultOf<typeof BOOKING>['booking'];

function stateOf({ status, isOver, calendarKey }: GuestBooking) {
  if (status === 'CONFIRMED')
    return isOver ? { icon: CalendarCheck, title: 'This meeting is over', isOpen: false } : STATES.CONFIRMED;
  // Older versions left requests waiting when their link was deleted.
  if (STATES[status].isOpen && !calendarKey)
    return { icon: CalendarX, title: 'This request can no longer be confirmed', isOpen: true };
  return STATES[status];
}

interface BookingProps {
  booking: GuestBooking;
  token: string;
  reload: () => Promise<void>;
}

function Booking({ booking, token, reload, offer }: BookingProps & { offer?: Offer }) {
  const { id, calendarKey } = booking;
  const [zone, setZone] = useState(booking.timezone ?? OWN_ZONE);
  const [step, setStep] = useState<'status' | 'cancel' | 'pick' | 'taken' | Slot>('status');
  const times = useMemo(() => timesIn(zone, offer?.workspace), [zone, offer]);
  const { icon, title, isOpen } = stateOf(booking);

  async function reschedule({ start }: Slot) {
    try {
      await write(RESCHEDULE, { id, token, start, timezone: zone });
    } catch (error) {
      if (codeOf(error) === 'SLOT_UNAVAILABLE') return setStep('taken');
      await reload();
      throw error;
    }
    await reload();
    setStep('status');
  }

  async function cancel() {
    await write(CANCEL, { id, token }).finally(reload);
    setStep('status');
  }

  const facts = (
    <>
      <Fact icon={<UserRound aria-hidden />}>{booking.host.name}</Fact>
      <Fact icon={<CalendarDays aria-hidden />}>{times.span(booking)}</Fact>
      {booking.location && <Fact icon={<MapPin aria-hidden />}>{booking.location}</Fact>}
      <ZoneField value={zone} onChange={(event) => setZone(event.target.value)} />
    </>
  );

  return (
    <Branded offer={offer} title={booking.title} facts={facts}>
      {step === 'cancel' && isOpen ? (
        <Form
          submit="Yes, cancel it"
          look="danger"
          cancel="Go back"
          onSubmit={cancel}
          onCancel={() => setStep('status')}
        >
          <h2>Cancel this booking?</h2>
          <p className="muted">The host is told, and the time is offered to others.</p>
        </Form>
      ) : step === 'status' || !isOpen || !offer || !calendarKey ? (
        <div className="outcome" role="status">
          <Empty icon={icon} title={title}>
            {booking.reason && <blockquote dir="auto">{booking.reason}</blockquote>}
            {isOpen && <p>News of it goes to {booking.email}, with a link back to this page.</p>}
            <div className="row">
              {isOpen && offer && <Button onClick={() => setStep('pick')}>Reschedule</Button>}
              {isOpen && <Button onClick={() => setStep('cancel')}>Cancel booking</Button>}
              {!isOpen && calendarKey && (
                <a className="button primary" href={guestHref(`/book/${calendarKey}`)}>
                  Book another time
                </a>
              )}
            </div>
          </Empty>
        </div>
      ) : typeof step === 'object' ? (
        <Form
          submit="Move the booking"
          cancel="Back"
          onSubmit={() => reschedule(step)}
          onCancel={() => setStep('pick')}
        >
          <h2>Move it to this time?</h2>
          <Fact icon={<CalendarDays aria-hidden />}>{times.span(step)}</Fact>
        </Form>
      ) : (
        <>
          {step === 'taken' && <Notice tone="danger">{SLOT_TAKEN}</Notice>}
          <SlotPicker
            offer={offer}
            times={times}
            of={{ calendarKey, bookingId: id, token }}
            near={booking.start}
            onPick={setStep}
          />
          <Button look="quiet" onClick={() => setStep('status')}>
            Keep the present time
          </Button>
        </>
      )}
    </Branded>
  );
}

/** A booking outlives its link, and can then only be cancelled. */
function BookingOfLink({ calendarKey, ...props }: BookingProps & { calendarKey: string }) {
  const { data, error } = useRead(OFFER, { calendarKey, pageDomain });
  return data || error ? <Booking {...props} offer={data?.bookingPage} /> : <Loading />;
}

export default function GuestPage({ params: { id } }: { params: { id: string } }) {
  const token = useQueryParam('token') ?? '';
  const reading = useRead(BOOKING, { id, token });
  if (codeOf(reading.error) === 'NOT_FOUND')
    return (
      <Sheet
        title="This booking was not found"
        lead="Open the whole link from the mail that you were sent."
      />
    );
  return (
    <Loaded of={reading}>
      {({ booking }) => {
        const props = { booking, token, reload: reading.reload };
        return booking.calendarKey ? (
          <BookingOfLink calendarKey={booking.calendarKey} {...props} />
        ) : (
          <Booking {...props} />
        );
      }}
    </Loaded>
  );
}
