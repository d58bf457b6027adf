import { CalendarDays, Clock, MailCheck, UserRound } from 'lucide-react';
import { useMemo, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { write } from '../api/client';
import { codeOf } from '../api/failures';
import { graphql } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { Button } from '../ui/button';
import { Field, Form, type FormValues, SelectField, TextField } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Empty, Loaded, Notice } from '../ui/states';
import { ZoneField } from '../ui/zone-field';
import { Branded, Fact } from './branded';
import { type Draft, dropDraft, keepDraft, keptDraft } from './draft';
import { guestHref, type Offer, OFFER, pageDomain, SLOT_TAKEN } from './offer';
import { SlotPicker } from './slot-picker';
import { OWN_ZONE, type Slot, timesIn } from './times';

const BOOK = graphql(`
  mutation Book($calendarKey: String!, $pageDomain: String, $input: BookingCreateInput!) {
    bookingCreate(calendarKey: $calendarKey, pageDomain: $pageDomain, input: $input) {
      token
      booking {
        id
      }
    }
  }
`);

const VERIFY = graphql(`
  mutation VerifyGuest($calendarKey: String!, $pageDomain: String, $email: String!) {
    bookingEmailVerificationSend(calendarKey: $calendarKey, pageDomain: $pageDomain, email: $email)
  }
`);

function Book({ calendarKey, offer }: { calendarKey: string; offer: Offer }) {
  const query = new URLSearchParams(location.search);
  const verificationToken = query.get('verification_token');
  const [draft, setDraft] = useState<Draft>(() => ({
    zone: OWN_ZONE,
    ...(verificationToken && keptDraft(calendarKey)),
    email: query.get('email') ?? undefined,
  }));
  const [step, setStep] = useState<'pick' | 'taken' | 'form' | 'verify'>(draft.slot ? 'form' : 'pick');
  const times = useMemo(() => timesIn(draft.zone, offer.workspace), [draft.zone, offer]);
  const { slot, hostId, zone } = draft;

  async function book({ start }: Slot, { text, optional }: FormValues) {
    const guest = { name: text('name'), email: text('email'), notes: optional('notes') };
    setDraft({ ...draft, ...guest });
    try {
      const input = { ...guest, start, timezone: zone, hostUserId: hostId, verificationToken };
      const { booking, token } = (await write(BOOK, { calendarKey, pageDomain, input })).bookingCreate;
      dropDraft(calendarKey);
      navigate(guestHref(`/booking/${booking.id}`, { token }));
    } catch (error) {
      if (codeOf(error) === 'SLOT_UNAVAILABLE') return setStep('taken');
      if (codeOf(error) !== 'EMAIL_NOT_VERIFIED') throw error;
      await write(VERIFY, { calendarKey, pageDomain, email: guest.email });
      keepDraft(calendarKey, { ...draft, ...guest });
      setStep('verify');
    }
  }

  const isPicking = !slot || step === 'pick' || step === 'taken';
  const facts = (
    <>
      <Fact icon={<Clock aria-hidden />}>{offer.link.slotDurationMinutes} minutes</Fact>
      {offer.hosts.length > 1 && isPicking ? (
        <SelectField
          label="With"
          value={hostId ?? ''}
          onChange={(event) => setDraft({ ...draft, hostId: event.target.value || undefined })}
        >
          <option value="">Whoever is free</option>
          {offer.hosts.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      ) : (
        <Fact icon={<UserRound aria-hidden />}>
          {offer.hosts
            .filter(({ id }) => !hostId || id === hostId)
            .map(({ name }) => name)
            .join(' or ')}
        </Fact>
      )}
      {!isPicking && <Fact icon={<CalendarDays aria-hidden />}>{times.span(slot)}</Fact>}
      <ZoneField value={zone} onChange={(event) => setDraft({ ...draft, zone: event.target.value })} />
    </>
  );

  return (
    <Branded offer={offer} title={offer.link.name} facts={facts}>
      {step === 'taken' && <Notice tone="danger">{SLOT_TAKEN}</Notice>}
      {isPicking ? (
        <SlotPicker
          offer={offer}
          times={times}
          of={{ calendarKey, hostId }}
          near={slot?.start}
          onPick={(picked) => {
            setDraft({ ...draft, slot: picked });
            setStep('form');
          }}
        />
      ) : step === 'verify' ? (
        <div role="status">
          <Empty icon={MailCheck} title="Check your mail">
            <p>Open the link sent to {draft.email} to finish. The time is not held until then.</p>
            <Button onClick={() => setStep('form')}>Back</Button>
          </Empty>
        </div>
      ) : (
        <>
          <h2>Your details</h2>
          {verificationToken && <Notice tone="success">Your address is verified. One step is left.</Notice>}
          <Form
            submit="Book this time"
            cancel="Back"
            onSubmit={(values) => book(slot, values)}
            onCancel={() => setStep('pick')}
          >
            <Field
              label="Name"
              name="name"
              autoComplete="name"
              defaultValue={draft.name}
              required
              maxLength={200}
              autoFocus
            />
            <Field
              label="Email"
              name="email"
              inputMode="email"
              autoComplete="email"
              autoCapitalize="none"
              defaultValue={draft.email}
              required
              hint={
                offer.link.requireEmailVerification && !verificationToken
                  ? 'You will get a link to verify it.'
                  : undefined
              }
            />
            <TextField label="Notes (optional)" name="notes" defaultValue={draft.notes} />
          </Form>
        </>
      )}
    </Branded>
  );
}

export default function BookPage({ params: { calendarKey } }: { params: { calendarKey: string } }) {
  const reading = useRead(OFFER, { calendarKey, pageDomain });
  if (codeOf(reading.error) === 'NOT_FOUND')
    return <Sheet title="This booking link no longer works" lead="Ask whoever sent it for a new one." />;
  return (
    <Loaded of={reading}>
      {({ bookingPage }) => <Book calendarKey={calendarKey} offer={bookingPage} />}
    </Loaded>
  );
}
