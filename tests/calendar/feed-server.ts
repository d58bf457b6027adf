import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

/** An iCalendar file of these lines, which may be nested in lists. */
export const ics = (...lines) =>
  ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:-//Test//EN', lines, 'END:VCALENDAR', '']
    .flat(Infinity)
    .join('\r\n');

export const vevent = (...lines) => [
  'BEGIN:VEVENT',
  lines.some((line) => line.startsWith('UID')) ? [] : `UID:${randomUUID()}`,
  lines,
  'END:VEVENT',
];

/** An instant as iCalendar spells it. */
export const stamp = (time) => new Date(time).toISOString().replace(/[-:]|\.000/g, '');

export const busyEvent = (start, end, ...lines) =>
  vevent(`DTSTART:${stamp(start)}`, `DTEND:${stamp(end)}`, ...lines);

/** Another service's calendars, on a loopback port. */
export class FeedServer {
  feeds = new Map();

  server = createServer((request, response) => {
    const feed = this.feeds.get(request.url);
    if (!feed) return response.writeHead(404).end();
    feed.reads++;
    if (typeof feed.content === 'function') return feed.content(response, request);
    response.writeHead(200, { 'content-type': 'text/calendar' }).end(feed.content);
  });

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.host = `127.0.0.1:${this.server.address().port}`;
    return this;
  }

  /** `content` is the file, or a function that answers the request. It can be replaced later. */
  publish(content = ics()) {
    const secret = randomUUID();
    const feed = { content, secret, reads: 0, url: `http://${this.host}/${secret}/basic.ics` };
    this.feeds.set(`/${secret}/basic.ics`, feed);
    return feed;
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}

export function useFeedServer() {
  const feeds = new FeedServer();
  beforeAll(() => feeds.start());
  afterAll(() => feeds.stop());
  return feeds;
}
