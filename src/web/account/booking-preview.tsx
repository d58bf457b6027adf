import { DateTime } from 'luxon';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { graphql, type VariablesOf } from '../../client/graphql';
import { messageOf } from '../api/failures';
import { useRead } from '../api/use-read';
import { useChangeCount } from '../live/workspace';
import { FormValues } from '../ui/form';
import { Loading, Notice } from '../ui/states';

const PREVIEW = graphql(`
  query PreviewLink($guildId: ID!, $id: ID, $input: BookingLinkUpdateInput!) {
    guild(id: $guildId) {
      dateFormat
      bookingLinkPreview(id: $id, input: $input) {
        start
      }
    }
  }
`);

type Asked = VariablesOf<typeof PREVIEW>;

const TYPING_PAUSE_MS = 300;
const TIMES_A_DAY = 24;

function Slots(asked: Asked) {
  const changes = useChangeCount(({ type }) => /^(event|outside_calendar)\./.test(type));
  const { data, error } = useRead(PREVIEW, asked, changes);
  if (error) return <Notice>There is no preview. {messageOf(error)}</Notice>;
  if (!data?.guild) return <Loading />;
  const { dateFormat, bookingLinkPreview: slots } = data.guild;
  if (slots.length === 0)
    return (
      <Notice tone="danger">
        Guests would find no free time. Check that the open hours are long enough for one meeting, that the
        notice is shorter than the days ahead, and that your calendars leave room.
      </Notice>
    );

  const zone = asked.input.timezone ?? undefined;
  const starts = slots.map(({ start }) => DateTime.fromISO(start, { zone, locale: 'en' }));
  return (
    <>
      <p className="muted">The first week that has free times, in {zone?.replaceAll('_', ' ')}.</p>
      {[...Map.groupBy(starts, (start) => start.toFormat(`cccc, ${dateFormat}`))].map(([day, times]) => (
        <div key={day} role="group" aria-label={day}>
          <h4>{day}</h4>
          <ul>
            {times.slice(0, TIMES_A_DAY).map((time) => (
              <li key={time.toMillis()}>{time.toFormat('HH:mm')}</li>
            ))}
            {times.length > TIMES_A_DAY && <li>+{times.length - TIMES_A_DAY}</li>}
          </ul>
        </div>
      ))}
    </>
  );
}

interface PreviewProps extends Omit<Asked, 'input'> {
  /** The settings that bear on slots, as the form around the preview has them now. */
  rulesIn: (values: FormValues) => Asked['input'];
}

/** The slots that the form's unsaved settings would offer. It asks again after each pause in typing. */
export function LinkPreview({ rulesIn, ...link }: PreviewProps) {
  const ref = useRef<HTMLElement>(null);
  const [input, setInput] = useState<Asked['input']>();
  const readForm = useEffectEvent((form: HTMLFormElement) =>
    setInput(rulesIn(new FormValues(new FormData(form), new Set()))),
  );

  useEffect(() => {
    const form = ref.current?.closest('form');
    if (!form) return;
    let timer = setTimeout(() => readForm(form));
    const readSoon = () => {
      clearTimeout(timer);
      timer = setTimeout(() => readForm(form), TYPING_PAUSE_MS);
    };
    // Rows are added and removed by clicks.
    const listening = new AbortController();
    for (const type of ['input', 'click'])
      form.addEventListener(type, readSoon, { signal: listening.signal });
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, []);

  return (
    <section ref={ref} className="link-preview stack" aria-label="Preview" tabIndex={0}>
      <h3>What guests are offered</h3>
      {input && <Slots {...link} input={input} />}
    </section>
  );
}
