import { CalendarOff } from 'lucide-react';
import { useMemo, useState } from 'react';
import { graphql, type VariablesOf } from '../../client/graphql';
import { useRead } from '../api/use-read';
import { Button } from '../ui/button';
import { Empty, Failure, Loading } from '../ui/states';
import { WEEKDAYS } from '../ui/weekdays';
import { dateOf, Month } from './month';
import type { Offer } from './offer';
import type { Slot, Times } from './times';

const SLOTS = graphql(`
  query FreeSlots($calendarKey: String!, $days: Int, $hostId: ID, $bookingId: ID, $token: String) {
    bookingPage(
      calendarKey: $calendarKey
      days: $days
      preferredHostUserId: $hostId
      rescheduleRequestId: $bookingId
      rescheduleToken: $token
    ) {
      availability {
        start
        end
      }
    }
  }
`);

const MAX_DAYS = 366;

interface SlotPickerProps {
  offer: Offer;
  times: Times;
  of: Omit<VariablesOf<typeof SLOTS>, 'days'>;
  /** A slot on the day to open on. */
  near?: string;
  onPick: (slot: Slot) => void;
}

/** Reads the free slots each time that it appears, so coming back to it shows fresh ones. */
export function SlotPicker({ offer, times, of, near, onPick }: SlotPickerProps) {
  const [openedAt] = useState(() => new Date(Date.now()).toISOString());
  const now = times.at(openedAt);
  const [wanted, setWanted] = useState(near && dateOf(times.at(near)));
  /** While no slot has been found: how many months to read, and the empty answer that led to that. */
  const [search, setSearch] = useState<{ months: number; after?: Slot[] }>({ months: 1 });

  // One month more than is shown, so that the next is there at once.
  const until = (wanted ? times.at(wanted).plus({ months: 1 }) : now.plus({ months: search.months })).endOf(
    'month',
  );
  const days = Math.max(1, Math.min(MAX_DAYS, Math.ceil(until.diff(now, 'days').days)));
  const { data, error, reload } = useRead(SLOTS, { ...of, days });
  const slots = data?.bookingPage.availability;
  const byDay = useMemo(
    () => Map.groupBy(slots ?? [], ({ start }) => dateOf(times.at(start))),
    [slots, times],
  );
  const lastDay = Math.min(MAX_DAYS, offer.link.maxAdvanceDays);
  const isEmpty = !wanted && slots?.length === 0;
  if (isEmpty && slots !== search.after && days < lastDay)
    setSearch({ months: search.months * 3, after: slots });
  if (error) return <Failure error={error} retry={reload} />;
  if (!slots || (isEmpty && slots === search.after)) return <Loading />;
  if (isEmpty)
    return (
      <div className="outcome">
        <Empty icon={CalendarOff} title="There is no free time at present">
          <p>Look again later, or ask your host.</p>
        </Empty>
      </div>
    );

  const free = [...byDay.keys()];
  const month = times.at(wanted ?? free[0] ?? openedAt).startOf('month');
  const inMonth = free.filter((date) => date.startsWith(dateOf(month).slice(0, 7)));
  const chosen = inMonth.find((date) => date === wanted) ?? inMonth[0];
  const daySlots = byDay.get(chosen ?? '') ?? [];
  const hasLater = month.plus({ months: 1 }) <= now.plus({ days: lastDay });
  const turn = (months: number) => () => setWanted(dateOf(month.plus({ months })));
  // On the day that the clocks change, one time can come twice.
  const showsOffset = new Set(daySlots.map(({ start }) => times.at(start).offset)).size > 1;

  return (
    <div className="slot-picker">
      <Month
        month={month}
        firstWeekday={WEEKDAYS.indexOf(offer.workspace.weekStartDay) + 1}
        isFree={(date) => byDay.has(date)}
        chosen={chosen}
        onChoose={setWanted}
        onEarlier={month > now ? turn(-1) : undefined}
        onLater={hasLater ? turn(1) : undefined}
      />
      {chosen ? (
        <div className="slots" role="group" aria-label="Times">
          <h3>{times.day(chosen)}</h3>
          <div>
            {daySlots.map((slot) => (
              <Button key={slot.start} onClick={() => onPick(slot)}>
                {times.time(slot.start)}
                {showsOffset && <small>{times.at(slot.start).toFormat('ZZZZ')}</small>}
              </Button>
            ))}
          </div>
        </div>
      ) : (
        <Empty icon={CalendarOff} title="No free time this month" />
      )}
    </div>
  );
}
