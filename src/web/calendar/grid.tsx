import '@fullcalendar/react/skeleton.css';
import '@fullcalendar/react/themes/classic/theme.css';
import '@fullcalendar/react/themes/classic/palette.css';
import FullCalendar, { type EventChangeInfo, type EventInput } from '@fullcalendar/react';
import dayGrid from '@fullcalendar/react/daygrid';
import interaction from '@fullcalendar/react/interaction';
import list from '@fullcalendar/react/list';
import classicTheme from '@fullcalendar/react/themes/classic';
import timeGrid from '@fullcalendar/react/timegrid';
import { DateTime } from 'luxon';
import { useMemo } from 'react';
import { type Entry, keyOf, type OutsideCalendar, type Times, timesOf } from './operations';
import type { View } from './use-place';

const PLUGINS = [classicTheme, dayGrid, timeGrid, list, interaction];
const VIEW_NAMES = { month: 'dayGridMonth', week: 'timeGridWeek', list: 'listMonth' };
const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const HOUR_MS = 3_600_000;
const now = () => Date.now();

/** The second half of a double click on a dialog's button lands on the grid. */
const isFirstClick = (click: UIEvent | null) => (click?.detail ?? 0) < 2;

/** The grid ends whole days with the day after. */
const dayAfter = (date: string, days = 1) => DateTime.fromISO(date).plus({ days }).toISODate() ?? date;

function timesOnGrid({
  allDay,
  startStr,
  endStr,
}: {
  allDay: boolean;
  startStr: string;
  endStr: string;
}): Times {
  if (allDay) return { allDay, start: startStr, end: endStr ? dayAfter(endStr, -1) : startStr };
  const start = Date.parse(startStr);
  return {
    allDay,
    start: new Date(start).toISOString(),
    end: new Date(endStr || start + HOUR_MS).toISOString(),
  };
}

const look = (kind: string) => ({
  className: `entry ${kind}`,
  color: 'var(--entry)',
  contrastColor: 'var(--text)',
});

function kindOf({ event, creatorId, acceptedIds, declinedIds }: Entry, me: string): string {
  if (event?.booking) return event.tentative ? 'booked open' : 'booked';
  if (creatorId === me || acceptedIds.includes(me)) return '';
  return declinedIds.includes(me) ? 'declined' : 'open';
}

function inputOf(entry: Entry, me: string, moved?: Move): EventInput {
  const id = keyOf(entry);
  if (!entry.event)
    return {
      id,
      title: `Due: ${entry.title}`,
      start: entry.date ?? entry.start,
      allDay: !!entry.date,
      ...look('due'),
    };
  const { allDay, start, end } = moved && keyOf(moved.entry) === id ? moved.times : timesOf(entry);
  const editable = entry.creatorId === me && !entry.event.booking;
  return {
    id,
    title: entry.title,
    allDay,
    start,
    end: allDay ? dayAfter(end) : end,
    editable,
    ...look(kindOf(entry, me)),
  };
}

/** A drag that is not saved yet. */
export interface Move {
  entry: Entry;
  times: Times;
}

interface GridProps {
  view: View;
  date: string;
  zone: string;
  /** Sunday is 0. */
  firstDay: number;
  me: string;
  entries?: Entry[];
  outside?: OutsideCalendar[];
  moved?: Move;
  onOpen: (entry: Entry) => void;
  onMove: (move: Move) => void;
  /** Without it, nothing can be marked. */
  onMark?: (times: Times) => void;
}

export function Grid({
  view,
  date,
  zone,
  firstDay,
  me,
  entries,
  outside,
  moved,
  onOpen,
  onMove,
  onMark,
}: GridProps) {
  const events = useMemo(
    (): EventInput[] => [
      ...(entries ?? []).map((entry) => inputOf(entry, me, moved)),
      ...(outside ?? []).flatMap(({ name, busy }) =>
        busy.map((span) => ({ ...span, title: `Busy: ${name}`, interactive: false, ...look('outside') })),
      ),
    ],
    [entries, outside, me, moved],
  );
  const entryOf = (id: string) => entries?.find((entry) => keyOf(entry) === id);

  function drop({ event, revert }: EventChangeInfo) {
    const [entry, times] = [entryOf(event.id), timesOnGrid(event)];
    // The grid shows only what it is given, so that a failed or cancelled move leaves nothing behind.
    revert();
    if (entry) onMove({ entry, times });
  }

  return (
    <FullCalendar
      key={`${view} ${date}`}
      plugins={PLUGINS}
      initialView={VIEW_NAMES[view]}
      initialDate={date}
      timeZone={zone}
      firstDay={firstDay}
      now={now}
      height="100%"
      headerToolbar={false}
      borderless
      fixedWeekCount={false}
      dayMaxEvents
      nowIndicator
      scrollTime="07:30"
      snapDuration="00:15"
      slotEventOverlap={false}
      allDayText="All day"
      noEventsText={entries ? 'Nothing is on this month.' : 'Loading…'}
      eventTimeFormat={CLOCK}
      slotHeaderFormat={CLOCK}
      dayHeaderContent={({ date: day, text, inPopover }) =>
        view === 'week' && !inPopover
          ? DateTime.fromJSDate(day, { zone }).toFormat('ccc d', { locale: 'en' })
          : text
      }
      dayHeaderInnerClass="agenda-label"
      slotHeaderInnerClass="agenda-label"
      allDayHeaderInnerClass="agenda-label"
      dayCellTopInnerClass={({ isToday }) => (isToday ? 'agenda-label today' : 'agenda-label')}
      listDayHeaderInnerClass="agenda-day"
      listItemEventClass={view === 'list' ? 'as-line in-list' : 'as-line'}
      eventTitleClass="entry-title"
      events={events}
      eventInteractive
      eventClick={({ event, jsEvent }) => {
        const entry = entryOf(event.id);
        if (entry && isFirstClick(jsEvent)) onOpen(entry);
      }}
      eventDrop={drop}
      eventResize={drop}
      longPressDelay={400}
      selectable={!!onMark}
      select={(marked) => {
        marked.view.calendar.unselect();
        if (isFirstClick(marked.jsEvent)) onMark?.(timesOnGrid(marked));
      }}
    />
  );
}
