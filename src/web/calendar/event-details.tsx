import {
  CalendarCheck,
  Check,
  Clock,
  type LucideIcon,
  MapPin,
  Pencil,
  Repeat,
  Text,
  Trash2,
  X,
} from 'lucide-react';
import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { write } from '../api/client';
import { useAction } from '../api/use-action';
import { useWorkspace } from '../live/workspace';
import { sectionHref } from '../shell/addresses';
import { Avatar } from '../ui/avatar';
import { Button } from '../ui/button';
import { datesOf } from '../ui/dates';
import { DialogButton } from '../ui/dialog';
import { Form, SelectField } from '../ui/form';
import { Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import {
  DELETE_EVENT,
  isRepeated,
  naming,
  type Occurrence,
  type Scope,
  timesOf,
  UPDATE_EVENT,
} from './operations';
import { describeRepeat } from './repeats';
import { ScopeField, scopeIn } from './scope-field';

function describeTimes(entry: Occurrence, zone: string): string {
  const { allDay, start, end } = timesOf(entry);
  const [from, to] = [start, end].map((value) => DateTime.fromISO(value, { zone, locale: 'en' })) as [
    DateTime,
    DateTime,
  ];
  const format = `ccc d LLL yyyy${allDay ? '' : ', HH:mm'}`;
  if (!from.hasSame(to, 'day')) return `${from.toFormat(format)} – ${to.toFormat(format)}`;
  return `${from.toFormat(format)}${allDay ? ', all day' : ` – ${to.toFormat('HH:mm')}`}`;
}

const Fact = ({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) => (
  <li>
    <Icon aria-hidden />
    <span className="grow written" dir="auto">
      {children}
    </span>
  </li>
);

function People({ entry: { creatorId, acceptedIds, declinedIds, event } }: { entry: Occurrence }) {
  const { members } = useWorkspace();
  const standingOf = (id: string) => {
    if (id === creatorId) return <span className="chip">Organiser</span>;
    if (acceptedIds.includes(id)) return <span className="chip success">Accepted</span>;
    return declinedIds.includes(id) ? (
      <span className="chip danger">Declined</span>
    ) : (
      <span className="chip">No answer</span>
    );
  };
  return (
    <ul className="event-people" aria-label="People">
      {[...new Set([creatorId, ...event.inviteeIds])]
        .flatMap((id) => members.get(id) ?? [])
        .map(({ id, name }) => (
          <li key={id} className="row">
            <Avatar name={name} />
            <span className="clip grow">{name}</span>
            {standingOf(id)}
          </li>
        ))}
    </ul>
  );
}

interface DetailsProps {
  entry: Occurrence;
  reload: () => Promise<void>;
}

function Answer({ entry, reload }: DetailsProps) {
  const { guild } = useWorkspace();
  const { run, busy, error } = useAction();
  const [scope, setScope] = useState<Scope>('ALL');
  const answer = (accepted: boolean) =>
    run(() => write(UPDATE_EVENT, { ...naming(guild.id, entry, scope), input: { accepted } }).then(reload));
  const [isAccepted, isDeclined] = [entry.acceptedIds, entry.declinedIds].map((ids) =>
    ids.includes(guild.me.id),
  );
  return (
    <>
      {isRepeated(entry) && (
        <SelectField
          label="Answer for"
          value={scope}
          onChange={({ target }) => setScope(target.value as Scope)}
        >
          <option value="ALL">All events of the series</option>
          <option value="THIS">This event</option>
        </SelectField>
      )}
      {error && <Notice tone="danger">{error}</Notice>}
      <div className="form-actions">
        <Button icon={X} busy={busy} aria-pressed={isDeclined} onClick={() => answer(false)}>
          Decline
        </Button>
        <Button
          icon={Check}
          look="primary"
          busy={busy}
          aria-pressed={isAccepted}
          onClick={() => answer(true)}
        >
          Accept
        </Button>
      </div>
    </>
  );
}

function Deletion({ entry, onDeleted }: { entry: Occurrence; onDeleted: () => Promise<void> }) {
  const { guild } = useWorkspace();
  return (
    <DialogButton label="Delete" title="Delete this event?" icon={Trash2}>
      {(close) => (
        <Form
          submit="Delete event"
          look="danger"
          cancel="Go back"
          onCancel={close}
          onSubmit={async (values) => {
            await write(DELETE_EVENT, naming(guild.id, entry, scopeIn(values)));
            toast('The event is deleted.');
            await onDeleted();
          }}
        >
          {isRepeated(entry) && <ScopeField label="What to delete" />}
          <p className="muted">
            This cannot be undone.
            {entry.event.inviteeIds.length > 0 && ' Invitees are told, unless it is over.'}
          </p>
        </Form>
      )}
    </DialogButton>
  );
}

export function EventDetails({
  entry,
  reload,
  onEdit,
  onDeleted,
}: DetailsProps & { onEdit: () => void; onDeleted: () => Promise<void> }) {
  const { guild } = useWorkspace();
  const dates = datesOf(guild);
  const { booking, tentative, inviteeIds, repeatUntil } = entry.event;
  const isOwn = entry.creatorId === guild.me.id;
  return (
    <div className="stack">
      <ul className="event-facts">
        <Fact icon={Clock}>{describeTimes(entry, dates.zone)}</Fact>
        {isRepeated(entry) && (
          <Fact icon={Repeat}>
            {describeRepeat(entry.event)}
            {repeatUntil && `, until ${dates.day(repeatUntil)}`}
          </Fact>
        )}
        {booking && (
          <Fact icon={CalendarCheck}>
            {tentative ? 'Requested' : 'Booked'} by {booking.name} ({booking.email})
          </Fact>
        )}
        {entry.location && <Fact icon={MapPin}>{entry.location}</Fact>}
        {entry.description && <Fact icon={Text}>{entry.description}</Fact>}
      </ul>
      {inviteeIds.length > 0 && <People entry={entry} />}
      {!isOwn && <Answer {...{ entry, reload }} />}
      {isOwn && (
        <div className="form-actions">
          {booking ? (
            <Link className="button plain" href={sectionHref(guild.id, 'booking')}>
              {tentative ? 'Answer it in Booking' : 'Manage it in Booking'}
            </Link>
          ) : (
            <>
              <Deletion {...{ entry, onDeleted }} />
              <Button icon={Pencil} onClick={onEdit}>
                Edit
              </Button>
            </>
          )}
        </div>
      )}
    </div>
  );
}
