import { write } from '../api/client';
import { graphql, type ResultOf } from '../../client/graphql';
import { useDraft } from '../ui/drafts';
import { Check, Field, Form, type FormValues, TextField } from '../ui/form';
import { WEEKDAYS } from '../ui/weekdays';
import { ZoneField } from '../ui/zone-field';
import { Hosts } from './booking-hosts';
import { type DateOverride, DateOverrides, OFFICE_HOURS, OpenHours, type WeeklyHours } from './booking-hours';
import { LinkPreview } from './booking-preview';
import { type Question, Questions } from './booking-questions';

export const LINK = graphql(`
  fragment Link on BookingLink {
    id
    name
    description
    url
    slotDurationMinutes
    slotStepMinutes
    timezone
    location
    bufferMinutes
    minimumNoticeMinutes
    maxAdvanceDays
    maxPerDay
    hostUserIds
    autoConfirm
    requireEmailVerification
    availability {
      weekday
      start
      end
    }
    dateOverrides {
      date
      hours {
        start
        end
      }
    }
    questions {
      id
      label
      required
      choices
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

/** The settings that are lists, which no single field of the form holds. */
interface Lists {
  availability: WeeklyHours[];
  dateOverrides: DateOverride[];
  questions: Question[];
  hostUserIds: string[];
}

const NEW_LISTS: Lists = {
  availability: WEEKDAYS.slice(0, 5).map((weekday) => ({ weekday, ...OFFICE_HOURS })),
  dateOverrides: [],
  questions: [],
  hostUserIds: [],
};

const withoutBlankChoices = (question: Question) => ({
  ...question,
  choices: question.choices.filter((choice) => choice.trim()),
});

const slotRulesIn = ({ text, number }: FormValues) => ({
  slotDurationMinutes: Number(text('slotDurationMinutes')),
  slotStepMinutes: number('slotStepMinutes'),
  timezone: text('timezone'),
  bufferMinutes: number('bufferMinutes'),
  minimumNoticeMinutes: number('minimumNoticeMinutes'),
  maxAdvanceDays: number('maxAdvanceDays'),
  maxPerDay: number('maxPerDay'),
});

interface LinkFormProps {
  guildId: string;
  zone: string;
  link?: Link;
  onSaved: () => Promise<void>;
  close: () => void;
}

export function BookingLinkForm({ guildId, zone, link, onSaved, close }: LinkFormProps) {
  const draft = `booking link ${guildId} ${link?.id ?? 'new'}`;
  const [edited, setEdited] = useDraft<Partial<Lists>>(`${draft} lists`);
  const lists: Lists = { ...(link ?? NEW_LISTS), ...edited };
  const listProps = <Name extends keyof Lists>(name: Name) => ({
    items: lists[name],
    onChange: (items: Lists[Name]) => setEdited({ ...edited, [name]: items }),
  });

  function finish() {
    setEdited(undefined);
    close();
  }

  async function save(values: FormValues) {
    const { text, checked, onlyChanged } = values;
    const fields = {
      ...slotRulesIn(values),
      name: text('name'),
      description: text('description') || null,
      location: text('location') || null,
      autoConfirm: checked('autoConfirm'),
      requireEmailVerification: checked('requireEmailVerification'),
    };
    const changedLists = { ...edited, questions: edited?.questions?.map(withoutBlankChoices) };
    if (link)
      await write(UPDATE, { guildId, id: link.id, input: { ...onlyChanged(fields), ...changedLists } });
    else await write(CREATE, { guildId, input: { ...fields, ...changedLists } });
    await onSaved();
    finish();
  }

  const previewedIn = (values: FormValues) => ({
    ...slotRulesIn(values),
    availability: lists.availability,
    hostUserIds: edited?.hostUserIds,
    dateOverrides: lists.dateOverrides.filter(({ date }) => date),
  });

  return (
    <Form submit={link ? 'Save link' : 'Create link'} draft={draft} onSubmit={save} onCancel={finish}>
      <div className="link-editor">
        <div className="stack">
          <Field
            label="Name"
            name="name"
            defaultValue={link?.name}
            placeholder="Intro call"
            required
            maxLength={200}
          />
          <TextField
            label="Description (optional)"
            name="description"
            defaultValue={link?.description ?? ''}
            maxLength={5000}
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
          <Hosts {...listProps('hostUserIds')} />
          <OpenHours {...listProps('availability')} />
          <DateOverrides {...listProps('dateOverrides')} />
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
          <Field
            label="Minutes from one start to the next"
            name="slotStepMinutes"
            type="number"
            min={1}
            placeholder="The meeting's length"
            defaultValue={link?.slotStepMinutes === link?.slotDurationMinutes ? '' : link?.slotStepMinutes}
          />
          <Questions {...listProps('questions')} />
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
        </div>
        <LinkPreview guildId={guildId} id={link?.id} rulesIn={previewedIn} />
      </div>
    </Form>
  );
}
