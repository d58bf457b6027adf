import { expandTimetable } from '../../src/domain/calendar/outside/expand-timetable';
import { parseFeed } from '../../src/domain/calendar/outside/parse-feed';
import { ics, vevent } from './feed-server';

// Made-up feeds in the shapes that calendar services send. Their owner lives in Berlin, where summer time begins on 28 March.

const brief = (ms) => new Date(ms).toISOString().slice(5, 16).replace('T', ' ');

function busyIn(text, from = '2027-03-01', to = '2027-04-15') {
  const stored = JSON.parse(JSON.stringify(parseFeed(text, 'Europe/Berlin')));
  return expandTimetable(stored, [Date.parse(from), Date.parse(to)]).map((pair) =>
    pair.map(brief).join(' to '),
  );
}

const observance = (kind, from, to, month) => [
  `BEGIN:${kind}`,
  'DTSTART:16010101T020000',
  `TZOFFSETFROM:${from}`,
  `TZOFFSETTO:${to}`,
  `RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=${month}`,
  `END:${kind}`,
];
const exchangeZone = (name, winter, summer) => [
  'BEGIN:VTIMEZONE',
  `TZID:${name}`,
  observance('STANDARD', summer, winter, 10),
  observance('DAYLIGHT', winter, summer, 3),
  'END:VTIMEZONE',
];

const twoMondaysIn = (tzid) =>
  vevent(
    `DTSTART;TZID=${tzid}:20270322T090000`,
    `DTEND;TZID=${tzid}:20270322T100000`,
    'RRULE:FREQ=WEEKLY;COUNT=2',
  );
const IN_LONDON = ['03-22 09:00 to 03-22 10:00', '03-29 08:00 to 03-29 09:00'];
const IN_BERLIN = ['03-22 08:00 to 03-22 09:00', '03-29 07:00 to 03-29 08:00'];

const berlin = (name, time) => `${name};TZID=Europe/Berlin:2027${time}00`;
const mondays = (...lines) =>
  vevent('UID:series', berlin('DTSTART', '0301T0900'), berlin('DTEND', '0301T1000'), ...lines);
const exception = (replaces, start, end, ...lines) =>
  vevent('UID:series', replaces, berlin('DTSTART', start), berlin('DTEND', end), ...lines);
const on = (...days) => days.map((day) => `03-${day} 08:00 to 03-${day} 09:00`);

test.each([
  [
    "Exchange's zone with its definition",
    [exchangeZone('GMT Standard Time', '+0000', '+0100'), twoMondaysIn('GMT Standard Time')],
    IN_LONDON,
  ],
  [
    'a zone that only its definition tells',
    [twoMondaysIn('Customized Time Zone'), exchangeZone('Customized Time Zone', '+0100', '+0200')],
    IN_BERLIN,
  ],
  [
    'an abbreviation with its definition',
    [exchangeZone('BST', '+0000', '+0100'), twoMondaysIn('BST')],
    IN_LONDON,
  ],
  ['a Windows zone without a definition', [twoMondaysIn('GMT Standard Time')], IN_LONDON],
  [
    'a display name without a definition',
    [twoMondaysIn('"(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna"')],
    IN_BERLIN,
  ],
  [
    'a display name without quotes',
    [twoMondaysIn('(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna')],
    IN_BERLIN,
  ],
  ["Apple's IANA zone without a definition", [twoMondaysIn('Europe/London')], IN_LONDON],
  [
    "floating times, in the owner's zone",
    [vevent('DTSTART:20270322T090000', 'DURATION:PT1H', 'RRULE:FREQ=WEEKLY;COUNT=2')],
    IN_BERLIN,
  ],
  [
    "dates in the calendar's own zone",
    ['X-WR-TIMEZONE:America/New_York', vevent('DTSTART;VALUE=DATE:20270302')],
    ['03-02 05:00 to 03-03 05:00'],
  ],
  [
    'all-day ends, which are exclusive',
    [vevent('DTSTART;VALUE=DATE:20270302', 'DTEND;VALUE=DATE:20270304')],
    ['03-01 23:00 to 03-03 23:00'],
  ],
  [
    'dates that are not declared as such',
    [vevent('DTSTART:20270302', 'DTEND:20270303')],
    ['03-01 23:00 to 03-02 23:00'],
  ],
  [
    'whole Sundays over a clock change',
    [vevent('DTSTART;VALUE=DATE:20270321', 'DTEND;VALUE=DATE:20270322', 'RRULE:FREQ=WEEKLY;UNTIL=20270328')],
    ['03-20 23:00 to 03-21 23:00', '03-27 23:00 to 03-28 22:00'],
  ],
  [
    'EXDATE repeated, listed, in UTC and as a date',
    [
      mondays(
        'RRULE:FREQ=DAILY;COUNT=7',
        'EXDATE:20270301T080000Z,20270302T080000Z',
        berlin('EXDATE', '0304T0900'),
        'EXDATE;VALUE=DATE:20270306',
      ),
    ],
    on('03', '05', '07'),
  ],
  [
    'UNTIL in UTC, at the last start',
    [mondays('RRULE:FREQ=WEEKLY;WKST=SU;UNTIL=20270315T080000Z;BYDAY=MO')],
    on('01', '08', '15'),
  ],
  [
    'a moved and a cancelled occurrence',
    [
      exception(berlin('RECURRENCE-ID', '0308T0900'), '0310T0900', '0310T1000'),
      mondays('RRULE:FREQ=WEEKLY;COUNT=4'),
      exception('RECURRENCE-ID:20270315T080000Z', '0315T0900', '0315T1000', 'STATUS:CANCELLED'),
    ],
    on('01', '10', '22'),
  ],
  [
    "Google's exception without its series",
    [exception(berlin('RECURRENCE-ID', '0308T0900'), '0310T0900', '0310T1000')],
    on('10'),
  ],
  [
    'a busy occurrence of a free series',
    [
      mondays('RRULE:FREQ=WEEKLY', 'TRANSP:TRANSPARENT'),
      exception(berlin('RECURRENCE-ID', '0308T0900'), '0308T0900', '0308T1000'),
    ],
    on('08'),
  ],
  [
    'an edit of this and all following',
    [
      mondays('RRULE:FREQ=WEEKLY;COUNT=4'),
      exception(berlin('RECURRENCE-ID;RANGE=THISANDFUTURE', '0315T0900'), '0316T0900', '0316T1000'),
    ],
    on('01', '08', '16', '23'),
  ],
  [
    "Exchange's moved all-day occurrence, named by a zoned midnight",
    [
      exchangeZone('W. Europe Standard Time', '+0100', '+0200'),
      vevent(
        'UID:a',
        'DTSTART;VALUE=DATE:20270302',
        'DTEND;VALUE=DATE:20270303',
        'RRULE:FREQ=WEEKLY;COUNT=2',
      ),
      vevent(
        'UID:a',
        'RECURRENCE-ID;TZID=W. Europe Standard Time:20270309T000000',
        'DTSTART;VALUE=DATE:20270311',
        'DTEND;VALUE=DATE:20270312',
      ),
    ],
    ['03-01 23:00 to 03-02 23:00', '03-10 23:00 to 03-11 23:00'],
  ],
  [
    'a first occurrence outside its rule',
    [mondays('RRULE:FREQ=WEEKLY;BYDAY=WE;UNTIL=20270311T000000Z')],
    on('01', '03', '10'),
  ],
  [
    'RDATE as times and as a period',
    [mondays(`${berlin('RDATE', '0303T0900')},20270305T090000`, 'RDATE;VALUE=PERIOD:20270309T120000Z/PT30M')],
    [...on('01', '03', '05'), '03-09 12:00 to 03-09 12:30'],
  ],
  [
    'the last Friday of each month, since 1999',
    [vevent('DTSTART:19990129T080000Z', 'DTEND:19990129T090000Z', 'RRULE:FREQ=MONTHLY;BYDAY=FR;BYSETPOS=-1')],
    on('26'),
  ],
  ['a rule that never gives a date', [mondays('RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30')], on('01')],
  [
    'an event in two versions',
    [vevent('UID:series', 'SEQUENCE:1', 'DTSTART:20270302T080000Z', 'DURATION:PT1H'), mondays('SEQUENCE:0')],
    on('02'),
  ],
  ['a tentative event', [mondays('STATUS:TENTATIVE', 'X-MICROSOFT-CDO-BUSYSTATUS:TENTATIVE')], on('01')],
  ['a transparent event', [mondays('TRANSP:TRANSPARENT')], []],
  ['an event that Outlook shows as free', [mondays('TRANSP:OPAQUE', 'X-MICROSOFT-CDO-BUSYSTATUS:FREE')], []],
  [
    'a cancelled event, a to-do and a mere moment',
    [
      mondays('STATUS:CANCELLED'),
      'BEGIN:VTODO',
      'DTSTART:20270302T080000Z',
      'DURATION:PT1H',
      'END:VTODO',
      vevent('DTSTART:20270303T080000Z'),
    ],
    [],
  ],
  [
    "Zimbra's periods without events",
    [
      'BEGIN:VFREEBUSY',
      'DTSTART:20270301T000000Z',
      'DTEND:20270401T000000Z',
      'FREEBUSY;FBTYPE=BUSY:20270301T080000Z/20270301T090000Z,20270302T080000Z/PT1H',
      'FREEBUSY;FBTYPE=BUSY-TENTATIVE:20270303T080000Z/PT1H',
      'FREEBUSY;FBTYPE=FREE:20270304T080000Z/PT1H',
      'END:VFREEBUSY',
    ],
    on('01', '02', '03'),
  ],
])('%s', (_, lines, expected) => {
  expect(busyIn(ics(lines))).toEqual(expected);
});

test('a file gives the same times however it was saved', () => {
  const clean = ics(mondays('RRULE:FREQ=WEEKLY;COUNT=2'));
  for (const text of [
    clean.replaceAll('\r\n', '\n'),
    clean.replaceAll('\r\n', '\r'),
    clean.replaceAll('\r\n', ' \t\r\n'),
    `\r\n\r\n${clean.replaceAll('END:VEVENT', 'END:VEVENT\r\n')}\r\n\r\n`,
    clean.replaceAll('Europe/', 'Euro\r\n pe/'),
    clean.replace(/^[A-Z]+/gm, (name) => name.toLowerCase()),
    clean.replace('COUNT=2', 'COUNT=2;'),
    ics() + clean,
  ])
    expect(busyIn(text)).toEqual(on('01', '08'));
});

test.each(['Customized Time Zone', 'BST', 'Middle Earth', 'Europe/Atlantis'])(
  'the undefined zone %s is refused, and not guessed at',
  (name) => {
    expect(() => busyIn(ics(twoMondaysIn(name)))).toThrow(`uses the time zone "${name}" without defining it`);
  },
);
