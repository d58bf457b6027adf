import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../../client/graphql';
import type { Dates } from '../ui/dates';
import { Row } from './section';

export const BOOKING_ROW = graphql(`
  fragment BookingRow on Booking {
    id
    status
    title
    start
    end
    location
    name
    email
    notes
    reason
    answers {
      questionId
      label
      text
    }
    host {
      id
      name
    }
  }
`);

export type ListedBooking = ResultOf<typeof BOOKING_ROW>;

const REMARKS: Partial<Record<ListedBooking['status'], string>> = {
  RESCHEDULED: 'Moved by the guest',
  DECLINED: 'Declined',
  CANCELLED: 'Cancelled',
  EXPIRED: 'Not answered in time',
};

interface BookingRowProps {
  booking: ListedBooking;
  dates: Dates;
  viewerId: string;
  children?: ReactNode;
}

export function BookingRow({ booking, dates, viewerId, children }: BookingRowProps) {
  const { status, title, start, end, location, name, email, notes, reason, answers, host } = booking;
  const minutes = Math.round((Date.parse(end) - Date.parse(start)) / 60_000);
  const written = [
    ...answers,
    { questionId: 'the notes', label: 'Notes', text: notes },
    { questionId: 'the reason', label: 'Reason', text: reason },
  ].filter(({ text }) => text);

  return (
    <Row
      name={`${name} · ${dates.full(start)}`}
      facts={[title, `${minutes} minutes`, host.id !== viewerId && `with ${host.name}`, email, location]}
    >
      {REMARKS[status] && (
        <span className={status === 'RESCHEDULED' ? 'chip warning' : 'chip'}>{REMARKS[status]}</span>
      )}
      {children}
      {written.length > 0 && (
        <dl className="answers whole-line">
          {written.map(({ questionId, label, text }) => (
            <div key={questionId}>
              <dt dir="auto">{label}</dt>
              <dd dir="auto">{text}</dd>
            </div>
          ))}
        </dl>
      )}
    </Row>
  );
}
