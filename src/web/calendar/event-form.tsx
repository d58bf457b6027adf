import { UserPlus, X } from 'lucide-react';
import { DateTime } from 'luxon';
import { write } from '../api/client';
import { useRecords, useWorkspace } from '../live/workspace';
import { Avatar } from '../ui/avatar';
import { IconButton } from '../ui/button';
import { datesOf } from '../ui/dates';
import { keepDraft, useDraft } from '../ui/drafts';
import { Field, Form, type FormValues, TextField } from '../ui/form';
import { Picker, toggled } from '../ui/picker';
import {
  CREATE_EVENT,
  isRepeated,
  keyOf,
  naming,
  type Occurrence,
  type Times,
  timesOf,
  UPDATE_EVENT,
} from './operations';
import { REPEAT_FIELDS, RepeatFields, repeatIn } from './repeat-fields';
import { daysToFirst, repeatOf, ruleOf } from './repeats';
import { ScopeField, scopeIn } from './scope-field';
import { TIME_FIELDS, TimeFields, timesIn } from './time-fields';

interface InviteesProps {
  ids: string[];
  onToggle: (id: string, isChosen: boolean) => void;
}

function Invitees({ ids, onToggle }: InviteesProps) {
  const { guild, members } = useWorkspace();
  const options = useRecords('members')
    .filter(({ id }) => id !== guild.me.id)
    .map(({ id, name }) => ({ id, name, mark: <Avatar name={name} /> }));
  return (
    <div className="row wrap">
      <Picker icon={UserPlus} face="Invite" options={options} chosen={ids} onToggle={onToggle} />
      {ids
        .flatMap((id) => members.get(id) ?? [])
        .map(({ id, name }) => (
          <span key={id} className="invitee">
            <span className="clip">{name}</span>
            <IconButton icon={X} label={`Take ${name} off`} onClick={() => onToggle(id, false)} />
          </span>
        ))}
    </div>
  );
}

/** The times and the rule that a form asks for. A rule is made for the series' first day, which an edit of all leaves. */
function scheduleIn(values: FormValues, zone: string, entry?: Occurrence) {
  const dayOf = (value: string) => DateTime.fromISO(value, { zone }).startOf('day');
  const typed = dayOf(values.text('start'));
  const isOfAll = entry && scopeIn(values) === 'ALL';
  const first = isOfAll ? typed.minus(dayOf(entry.start).diff(dayOf(entry.event.start), 'days')) : typed;
  const repeat = repeatIn(values);
  const days = daysToFirst(repeat, first);
  return { ...timesIn(values, zone, days), rrule: ruleOf(repeat, first.plus({ days })), timezone: zone };
}

interface EventFormProps {
  /** What is edited, or the times of a new event. */
  subject: Occurrence | Times;
  onSaved: (start: string) => Promise<void>;
  onCancel: () => void;
}

export function EventForm({ subject, onSaved, onCancel }: EventFormProps) {
  const { guild } = useWorkspace();
  const { zone, isoDay } = datesOf(guild);
  const entry = 'event' in subject ? subject : undefined;
  const draft = `event ${guild.id} ${entry ? keyOf(entry) : 'new'}`;
  const [{ add = [], remove = [] } = {}, keepInvitees] = useDraft<{ add?: string[]; remove?: string[] }>(
    `${draft} invitees`,
  );
  const inviteeIds = [...new Set([...(entry?.event.inviteeIds ?? []), ...add])].filter(
    (id) => !remove.includes(id),
  );

  async function save(values: FormValues) {
    const { text, optional, changed, onlyChanged } = values;
    const texts = { title: text('title'), location: text('location'), description: text('description') };
    const repeatUntil = (text('pattern') !== 'never' && optional('repeatUntil')) || null;
    if (entry) {
      const scope = scopeIn(values);
      const shared = {
        ...(REPEAT_FIELDS.some(changed) && { ...scheduleIn(values, zone, entry), repeatIntervalDays: null }),
        ...onlyChanged({ repeatUntil }),
        addInviteeIds: add,
        removeInviteeIds: remove,
      };
      const input = {
        ...onlyChanged(texts),
        ...(TIME_FIELDS.some(changed) && timesIn(values, zone)),
        ...(scope !== 'THIS' && shared),
      };
      await write(UPDATE_EVENT, { ...naming(guild.id, entry, scope), input });
    } else {
      const input = { ...texts, ...scheduleIn(values, zone), repeatUntil, inviteeIds };
      await write(CREATE_EVENT, { guildId: guild.id, input });
    }
    keepInvitees(undefined);
    keepDraft(draft, undefined);
    await onSaved(text('start'));
  }

  return (
    <div className="event-form">
      <Form
        draft={draft}
        submit={entry ? 'Save event' : 'Create event'}
        onSubmit={save}
        onCancel={() => {
          keepInvitees(undefined);
          onCancel();
        }}
      >
        <Field
          label="Title"
          name="title"
          required
          dir="auto"
          autoComplete="off"
          defaultValue={entry?.title ?? ''}
        />
        <TimeFields times={entry ? timesOf(entry) : subject} zone={zone} />
        {entry && isRepeated(entry) && (
          <ScopeField label="Change" hint="Repeats and invitees belong to a series, not to one event." />
        )}
        <div className="stack of-series">
          <RepeatFields
            repeat={repeatOf(entry?.event)}
            until={entry?.event.repeatUntil ? isoDay(entry.event.repeatUntil) : ''}
          />
          <Invitees
            ids={inviteeIds}
            onToggle={(id, isChosen) =>
              keepInvitees({ add: toggled(add, id, isChosen), remove: toggled(remove, id, !isChosen) })
            }
          />
        </div>
        <Field label="Location" name="location" dir="auto" defaultValue={entry?.location ?? ''} />
        <TextField label="Description" name="description" defaultValue={entry?.description ?? ''} />
      </Form>
    </div>
  );
}
