import { Plus, X } from 'lucide-react';
import { write } from '../api/client';
import { graphql, type ResultOf } from '../../client/graphql';
import { Button, IconButton } from '../ui/button';
import { useDraft } from '../ui/drafts';
import { Check, Field, Form, type FormValues } from '../ui/form';
import { WEEKDAYS } from '../ui/weekdays';
import { ZoneField } from '../ui/zone-field';

export const LINK = graphql(`
  fragment Link on BookingLink {
    id
    name
    url
    slotDurationMinutes
    timezone
    location
    bufferMinutes
    minimumNoticeMinutes
    maxAdvanceDays
    maxPerDay
    autoConfirm
    requireEmailVerification
    availability {
      weekday
      start
      end
    }
  }
`);

const CREATE = graphql(`
  mutation CreateLink($guildId: ID!, $input: BookingLinkCreateInput!) {
    bookingLinkCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateLink($guildId: ID!, $id: ID!, $input: BookingLinkUpdateInput!) {
    bookingLinkUpdate(guildId: $guildId, id: $id, input: $input) {
      id
    }
  }
`);

type Link = ResultOf<typeof LINK>;
type Hours = Link['availability'][number];

const OFFICE_HOURS = { start: '09:00', end: '17:00' };
const WORKING_WEEK: Hours[] = WEEKDAYS.slice(0, 5).map((weekday) => ({ weekday, ...OFFICE_HOURS }));

function OpenHours({ hours, setHours }: { hours: Hours[]; setHours: (hours: Hours[]) => void }) {
  const change = (index: number, fields: Partial<Hours>) =>
    setHours(hours.map((row, at) => (at === index ? { ...row, ...fields } : row)));
  return (
    <fieldset className="field editable-rows open-hours">
      <legend>Open hours</legend>
      {hours.map(({ weekday, start, end }, index) => (
        <div key={index} className="row">
          <select
            className="input"
            aria-label="Day"
            value={weekday}
            onChange={(event) => change(index, { weekday: event.target.value as Hours['weekday'] })}
          >
            {WEEKDAYS.map((day) => (
              <option key={day} value={day}>
                {day.charAt(0) + day.slice(1, 3).toLowerCase()}
              </option>
            ))}
          </select>
          <input
            className="input"
            type="time"
            aria-label="From"
            required
            value={start}
            onChange={(event) => change(index, { start: event.target.value })}
          />
          <input
            className="input"
            type="time"
            aria-label="Until"
            required
            value={end === '24:00' ? '00:00' : end}
            onChange={(event) => change(index, { end: event.target.value })}
          />
          <IconButton
            icon={X}
            label="Remove these hours"
            onClick={() => setHours(hours.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        look="quiet"
        icon={Plus}
        repeats
        onClick={() => setHours([...hours, { weekday: 'MONDAY', ...OFFICE_HOURS }])}
      >
        Add hours
      </Button>
    </fieldset>
  );
}

interface LinkFormProps {
  guildId: string;
  zone: string;
  link?: Link;
  onSaved: () => Promise<void>;
  close: () => void;
}

export function BookingLinkForm({ guildId, zone, link, onSaved, close }: LinkFormProps) {
  const draft = `booking link ${guildId} ${link?.id ?? 'new'}`;
  const [editedHours, setHours] = useDraft<Hours[]>(`${draft} hours`);
  const hours = editedHours ?? link?.availability ?? WORKING_WEEK;

  function finish() {
    setHours(undefined);
    close();
  }

  async function save({ text, number, checked, onlyChanged }: FormValues) {
    const fields = {
      name: text('name'),
      slotDurationMinutes: Number(text('slotDurationMinutes')),
      timezone: text('timezone'),
      location: text('location') || null,
      bufferMinutes: number('bufferMinutes'),
      minimumNoticeMinutes: number('minimumNoticeMinutes'),
      maxAdvanceDays: number('maxAdvanceDays'),
      maxPerDay: number('maxPerDay'),
      autoConfirm: checked('autoConfirm'),
      requireEmailVerification: checked('requireEmailVerification'),
    };
    if (link)
      await write(UPDATE, {
        guildId,
        id: link.id,
        input: { ...onlyChanged(fields), availability: editedHours },
      });
    else await write(CREATE, { guildId, input: { ...fields, availability: hours } });
    await onSaved();
    finish();
  }

  return (
    <Form submit={link ? 'Save link' : 'Create link'} draft={draft} onSubmit={save} onCancel={finish}>
      <Field
        label="Name"
        name="name"
        defaultValue={link?.name}
        placeholder="Intro call"
        required
        maxLength={200}
      />
      <div className="field-pair">
        <Field
          label="Minutes"
          name="slotDurationMinutes"
          type="number"
          min={1}
          defaultValue={link?.slotDurationMinutes ?? 30}
          required
        />
        <ZoneField name="timezone" defaultValue={link?.timezone ?? zone} />
      </div>
      <OpenHours hours={hours} setHours={setHours} />
      <Field label="Place or call address" name="location" defaultValue={link?.location ?? ''} />
      <div className="field-pair">
        <Field
          label="Minutes between"
          name="bufferMinutes"
          type="number"
          min={0}
          defaultValue={link?.bufferMinutes ?? 0}
          required
        />
        <Field
          label="Minutes of notice"
          name="minimumNoticeMinutes"
          type="number"
          min={0}
          defaultValue={link?.minimumNoticeMinutes ?? 0}
          required
        />
      </div>
      <div className="field-pair">
        <Field
          label="Days ahead"
          name="maxAdvanceDays"
          type="number"
          min={1}
          defaultValue={link?.maxAdvanceDays ?? 365}
          required
        />
        <Field
          label="Most in a day"
          name="maxPerDay"
          type="number"
          min={1}
          placeholder="No limit"
          defaultValue={link?.maxPerDay ?? ''}
        />
      </div>
      <div>
        <Check
          name="autoConfirm"
          label="Confirm requests without asking me"
          defaultChecked={link?.autoConfirm}
        />
        <Check
          name="requireEmailVerification"
          label="Guests must verify their address"
          defaultChecked={link?.requireEmailVerification}
        />
      </div>
    </Form>
  );
}
