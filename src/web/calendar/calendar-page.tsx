import { CalendarPlus, ChevronLeft, ChevronRight, Plus } from 'lucide-react';
import type { DateTime } from 'luxon';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { write } from '../api/client';
import { messageOf } from '../api/failures';
import { useRead } from '../api/use-read';
import { useChangeCount, useLive, useWorkspace } from '../live/workspace';
import { taskHref } from '../shell/addresses';
import { useCommand } from '../shell/commands';
import { useHeading } from '../shell/frame';
import { Button, IconButton } from '../ui/button';
import { datesOf } from '../ui/dates';
import { Dialog } from '../ui/dialog';
import { Form } from '../ui/form';
import { Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { WEEKDAYS } from '../ui/weekdays';
import { EventDialog } from './event-dialog';
import { Grid, type Move } from './grid';
import { AGENDA, isRepeated, keyOf, naming, OUTSIDE_BUSY, type Scope, UPDATE_EVENT } from './operations';
import { ScopeField, scopeIn } from './scope-field';
import { usePlace, type View } from './use-place';
import './calendar.css';

const VIEW_NAMES: Record<View, string> = { month: 'Month', week: 'Week', list: 'List' };

const isoOf = (day: DateTime) => day.toFormat('yyyy-MM-dd');

/** The week or the month around a date. Monday is weekday 1. */
function periodOf(view: View, date: DateTime, firstWeekday: number) {
  const unit = view === 'week' ? 'week' : 'month';
  const start =
    unit === 'week' ? date.minus({ days: (date.weekday - firstWeekday + 7) % 7 }) : date.startOf(unit);
  const [before, after] = [start.minus({ [unit]: 1 }), start.plus({ [unit]: 1 })];
  const [first, last] = [start.setLocale('en'), after.minus({ days: 1 }).setLocale('en')];
  const title =
    unit === 'week'
      ? `${first.toFormat('d LLL')} – ${last.toFormat('d LLL yyyy')}`
      : first.toFormat('LLLL yyyy');
  return { unit, start, before, after, title };
}

export default function CalendarPage() {
  useHeading('Calendar', 'calendar');
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const [, navigate] = useLocation();
  const { zone } = datesOf(guild);
  const place = usePlace(zone);
  const { view, date, today } = place;
  const firstWeekday = WEEKDAYS.indexOf(guild.weekStartDay) + 1;
  const { unit, start, before, after, title } = periodOf(view, date, firstWeekday);
  const isInView = (day: string) => day >= isoOf(start) && day < isoOf(after);

  // A month's grid shows some days of its neighbours.
  const range = {
    guildId: guild.id,
    start: isoOf(start.minus({ days: 7 })),
    end: isoOf(after.plus({ days: 7 })),
  };
  const agenda = useRead(
    AGENDA,
    range,
    useChangeCount(({ type }) => /^(event|task|project|member)\./.test(type)),
  );
  const outside = useRead(
    OUTSIDE_BUSY,
    range,
    useChangeCount(({ type }) => type.startsWith('outside_calendar.')),
  );
  const entries = agenda.data?.guild?.agenda;
  const failure = agenda.error ?? outside.error;

  const mayCreate = guild.myPermissions.includes('CREATE_EVENTS');
  function create() {
    const morning = (isInView(isoOf(today)) ? today : date).set({ hour: 9 }).toUTC();
    place.open({ from: morning.toISO() ?? '', to: morning.plus({ hours: 1 }).toISO() ?? '' });
  }
  useCommand({ name: 'New event', icon: CalendarPlus, key: 'c', run: create }, mayCreate);

  const [moved, setMoved] = useState<Move>();
  async function saveMove(move: Move, scope?: Scope) {
    await write(UPDATE_EVENT, { ...naming(guild.id, move.entry, scope), input: move.times });
    await agenda.reload();
    setMoved((latest) => (latest === move ? undefined : latest));
  }
  function drop(move: Move) {
    setMoved(move);
    if (isRepeated(move.entry)) return;
    saveMove(move).catch((error: unknown) => {
      setMoved(undefined);
      toast(`Moving “${move.entry.title}”: ${messageOf(error)}`, { failed: true });
    });
  }

  return (
    <div className="agenda">
      <div className="agenda-bar">
        <h2 aria-live="polite">{title}</h2>
        <div className="row">
          <IconButton
            repeats
            icon={ChevronLeft}
            label={`Previous ${unit}`}
            onClick={() => place.go({ date: isoOf(before) })}
          />
          <IconButton
            repeats
            icon={ChevronRight}
            label={`Next ${unit}`}
            onClick={() => place.go({ date: isoOf(after) })}
          />
          <Button onClick={() => place.go({ date: undefined })}>Today</Button>
        </div>
        <small className="grow clip">{zone.replaceAll('_', ' ')}</small>
        <div className="agenda-views" role="group" aria-label="View">
          {Object.entries(VIEW_NAMES).map(([id, name]) => (
            <Button key={id} look="quiet" aria-pressed={id === view} onClick={() => place.go({ view: id })}>
              {name}
            </Button>
          ))}
        </div>
        {mayCreate && (
          <Button look="primary" icon={Plus} onClick={create}>
            New event
          </Button>
        )}
      </div>
      {failure !== undefined && <Notice tone="danger">This may be out of date. {messageOf(failure)}</Notice>}
      <div className="agenda-grid">
        <Grid
          {...{ view, zone, entries, moved }}
          date={isoOf(start)}
          firstDay={firstWeekday % 7}
          me={guild.me.id}
          outside={outside.data?.guild?.outsideCalendars}
          onOpen={(entry) =>
            entry.event ? place.open({ event: keyOf(entry) }) : navigate(taskHref(guild.id, entry.id))
          }
          onMove={drop}
          onMark={mayCreate ? ({ start: from, end: to }) => place.open({ from, to }) : undefined}
        />
      </div>
      <EventDialog key={place.query.event} {...{ place, entries, isInView }} reload={agenda.reload} />
      {moved && isRepeated(moved.entry) && (
        <Dialog title="Move a repeating event" onClose={() => setMoved(undefined)}>
          <Form
            submit="Move"
            onCancel={() => setMoved(undefined)}
            onSubmit={(values) => saveMove(moved, scopeIn(values))}
          >
            <ScopeField label="What to move" />
          </Form>
        </Dialog>
      )}
    </div>
  );
}
