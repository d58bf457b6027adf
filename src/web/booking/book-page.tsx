import { CalendarDays, Clock, MailCheck, MailX, UserRound } from 'lucide-react';
import { useMemo, useState } from 'react';
import { navigate, useHistoryState } from 'wouter/use-browser-location';
import { read, write } from '../api/client';
import { codeOf } from '../api/failures';
import { RefusedError, UnreachableError } from '../../client/errors';
import { graphql } from '../../client/graphql';
import { randomKey } from '../api/random-key';
import { SENDS_MAIL } from '../api/sends-mail';
import { useRead } from '../api/use-read';
import { EmailField } from '../ui/account-fields';
import { useDraft } from '../ui/drafts';
import { Field, Form, SelectField, TextField } from '../ui/form';
import { Sheet } from '../ui/sheet';
import { Empty, Loaded, Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { ZoneField } from '../ui/zone-field';
import { Branded, Fact } from './branded';
import { guestHref, type Offer, OFFER, pageDomain, SLOT_TAKEN } from './offer';
import { type Answers, answersTo, QuestionFields } from './question-fields';
import { SlotPicker } from './slot-picker';
import { OWN_ZONE, type Slot, timesIn } from './times';

const BOOK = graphql(`
  mutation Book($calendarKey: String!, $pageDomain: String, $input: BookingCreateInput!) {
    bookingCreate(calendarKey: $calendarKey, pageDomain: $pageDomain, input: $input) {
      token
      booking {
        id
        start
        email
      }
    }
  }
`);

const VERIFY = graphql(`
  mutation VerifyGuest($calendarKey: String!, $pageDomain: String, $email: String!) {
    bookingEmailVerificationSend(calendarKey: $calendarKey, pageDomain: $pageDomain, email: $email)
  }
`);

/** What a guest has chosen and typed so far. The verification link opens in a new tab, which carries on from it. */
interface Draft {
  zone?: string;
  hostId?: string;
  slot?: Slot;
  name?: string;
  email?: string;
  notes?: string;
  answers?: Answers;
  /** Kept until a booking is answered, so that no second try makes a second booking. */
  retryKey?: string;
}

/** Each step is an entry in the browser's history, so its Back button and a reload work. */
interface Step {
  slot?: Slot;
  wasTaken?: boolean;
  verifying?: { sendsMail: boolean };
}

const goTo = (step: Step, replace = false) => navigate(location.href, { state: step, replace });

const UNANSWERED =
  'No answer came, so it is not known whether the time is booked. Try again: you will not get a second booking.';

/** The API also takes such as `ida@example`, but a guest who mistypes theirs would never hear from the host. */
function requireFullAddress(email: string): void {
  if (/^[^.\s@]+(\.[^.\s@]+)*@[^.\s@]+(\.[^.\s@]+)+$/.test(email.trim())) return;
  const problem = { field: 'email', message: 'must be a full address, such as ida@example.com' };
  throw new RefusedError({ message: problem.message, extensions: { details: [problem] } });
}

const QUESTIONS_CHANGED = 'The host has just changed the questions. Look them over, and try again.';

interface BookProps {
  calendarKey: string;
  offer: Offer;
  reloadOffer: () => Promise<void>;
}

function Book({ calendarKey, offer, reloadOffer }: BookProps) {
  const [draft = {}, setDraft] = useDraft<Draft>(`booking ${calendarKey}`);
  const change = (fields: Draft) => setDraft({ ...draft, ...fields });
  const query = new URLSearchParams(location.search);
  const verificationToken = query.get('verification_token');
  const [arrival] = useState<Step>({ slot: verificationToken ? draft.slot : undefined });
  const { slot, wasTaken, verifying } = useHistoryState<Step | null>() ?? arrival;

  const { zone = OWN_ZONE, name = '', email = query.get('email') ?? '', notes = '', answers = {} } = draft;
  const { description, questions } = offer.link;
  const hostId = offer.hosts.find(({ id }) => id === draft.hostId)?.id;
  const times = useMemo(() => timesIn(zone, offer.workspace), [zone, offer]);
  const isSameAs = (other: string | null) => email.trim().toLowerCase() === other?.toLowerCase();
  const isVerified = !!verificationToken && isSameAs(query.get('email'));

  async function askToVerify() {
    const { sendsMail } = await read(SENDS_MAIL, {});
    await write(VERIFY, { calendarKey, pageDomain, email });
    goTo({ slot, verifying: { sendsMail } }, !!verifying);
  }

  async function book({ start }: Slot) {
    requireFullAddress(email);
    const { retryKey = randomKey() } = draft;
    change({ retryKey });
    const guest = {
      name,
      email,
      notes: notes || undefined,
      answers: answersTo(questions, answers),
      timezone: zone,
    };
    const input = { ...guest, start, hostUserId: hostId, verificationToken, retryKey };
    try {
      const { bookingCreate } = await write(BOOK, { calendarKey, pageDomain, input }, { repeatable: true });
      const { booking, token } = bookingCreate;
      if (draft.retryKey && (booking.start !== start || !isSameAs(booking.email)))
        toast('Your earlier request had gone through, so no other was made. Here it is.');
      setDraft(undefined);
      navigate(guestHref(`/booking/${booking.id}`, { token }), { replace: true });
    } catch (error) {
      if (codeOf(error) === 'SLOT_UNAVAILABLE') return goTo({ wasTaken: true }, true);
      if (codeOf(error) === 'EMAIL_NOT_VERIFIED') return askToVerify();
      if (error instanceof RefusedError && error.details.some(({ field }) => field.startsWith('answers'))) {
        await reloadOffer();
        if (error.details.some(({ field }) => field.endsWith('.questionId')))
          throw new Error(QUESTIONS_CHANGED, { cause: error });
      }
      throw error instanceof UnreachableError && error.code !== 'RATE_LIMITED'
        ? new Error(UNANSWERED)
        : error;
    }
  }

  const facts = (
    <>
      {description && (
        <p className="about" dir="auto">
          {description}
        </p>
      )}
      <Fact icon={<Clock aria-hidden />}>{offer.link.slotDurationMinutes} minutes</Fact>
      {offer.hosts.length > 1 && !slot ? (
        <SelectField
          label="With"
          value={hostId ?? ''}
          onChange={(event) => change({ hostId: event.target.value || undefined })}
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
      {slot && <Fact icon={<CalendarDays aria-hidden />}>{times.span(slot)}</Fact>}
      <ZoneField value={zone} onChange={(event) => change({ zone: event.target.value })} />
    </>
  );

  return (
    <Branded offer={offer} title={offer.link.name} facts={facts}>
      {wasTaken && <Notice tone="danger">{SLOT_TAKEN}</Notice>}
      {isVerified && !verifying && (
        <Notice tone="success">
          Your address is verified. {slot ? 'One step is left.' : 'Now choose a time.'}
        </Notice>
      )}
      {!slot ? (
        <SlotPicker
          offer={offer}
          times={times}
          of={{ calendarKey, hostId }}
          near={draft.slot?.start}
          onPick={(picked) => {
            change({ slot: picked });
            goTo({ slot: picked });
          }}
        />
      ) : verifying ? (
        <Form
          key="verify"
          submit="Send it again"
          look="plain"
          cancel="Back"
          onSubmit={() => askToVerify().then(() => toast('Another link was asked for.'))}
          onCancel={() => goTo({ slot }, true)}
        >
          <div role="status">
            {verifying.sendsMail ? (
              <Empty icon={MailCheck} title="Check your mail">
                <p>Open the link sent to {email} to finish. The time is not held until then.</p>
              </Empty>
            ) : (
              <Empty icon={MailX} title="The link could not be mailed">
                <p>
                  This server has no mail server. Ask your host for the link to {email}. The time is not held
                  until then.
                </p>
              </Empty>
            )}
          </div>
        </Form>
      ) : (
        <Form
          submit="Book this time"
          cancel="Back"
          onSubmit={() => book(slot)}
          onCancel={() => goTo({}, true)}
        >
          <h2>Your details</h2>
          <Field
            label="Name"
            name="name"
            autoComplete="name"
            value={name}
            onChange={({ target }) => change({ name: target.value })}
            required
            maxLength={200}
            autoFocus
          />
          <EmailField
            value={email}
            onChange={({ target }) => change({ email: target.value })}
            hint={
              offer.link.requireEmailVerification && !isVerified
                ? 'You will get a link to verify it.'
                : undefined
            }
          />
          <QuestionFields
            questions={questions}
            typed={answers}
            onChange={(typed) => change({ answers: typed })}
          />
          <TextField
            label="Notes (optional)"
            name="notes"
            value={notes}
            onChange={({ target }) => change({ notes: target.value })}
          />
        </Form>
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
      {({ bookingPage }) => (
        <Book calendarKey={calendarKey} offer={bookingPage} reloadOffer={reading.reload} />
      )}
    </Loaded>
  );
}
