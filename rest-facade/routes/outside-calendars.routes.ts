import { graphql, mutation, query } from '../graphql';
import { GUILD, route, RouteTable } from '../route';

const CALENDARS = `${GUILD}/outside-calendars`;
const CALENDAR = `${CALENDARS}/{calendarId}`;

const OutsideCalendar = graphql(`
  fragment OutsideCalendar on OutsideCalendar {
    id
    name
    host
    readAt
    problem
  }
`);

const BusyTime = graphql(`
  fragment BusyTime on BusyTime {
    start
    end
  }
`);

export const outsideCalendarRoutes = new RouteTable('Outside calendars', [
  route.get(CALENDARS, 'List your outside calendars', {
    document: query('guild.outsideCalendars', OutsideCalendar),
  }),
  route.post(CALENDARS, 'Add an outside calendar', {
    example: { body: { url: 'https://calendar.example.com/private/basic.ics', name: 'Work' } },
    document: mutation('outsideCalendarCreate', OutsideCalendar),
  }),
  route.delete(CALENDAR, 'Remove an outside calendar', {
    document: mutation('outsideCalendarDelete'),
  }),
  route.get(`${CALENDAR}/busy`, "List an outside calendar's busy times in a range", {
    example: { query: { start: '2027-03-01', end: '2027-03-31' } },
    document: query('guild.outsideCalendar.busy', BusyTime),
  }),
]);
