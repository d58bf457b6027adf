import { HOUR } from '../../src/platform/clock';
import { filesOf } from '../support/files';
import { useService } from '../support/service';
import { race } from '../support/waiting';
import {
  bookableMember,
  invitationIn,
  monday,
  newAddress,
  newLink,
  startAfresh,
  statusesOf,
} from './support';

const txtRecords = [];
const service = useService({ resolveTxt: async () => txtRecords });
const { anonymous } = service;

let guild, host, hostAddress, link;
beforeEach(async () => {
  await startAfresh(service);
  guild = await service.guild();
  hostAddress = newAddress();
  host = await bookableMember(guild, { name: 'Host', email: hostAddress });
  link = await newLink(guild, { location: 'Room 2' }, host);
});

describe('mail', () => {
  test('keeps one calendar entry up to date on both sides, through every move', async () => {
    const name = 'A "guest";\r\nX-TEST:1';
    const booking = await link.book(monday('10:00'), { name });
    await booking.confirm();
    await booking.reschedule(monday('12:00'));
    await booking.decline();
    for (const address of [booking.email, hostAddress]) {
      const invitations = (await service.mailTo(address))
        .map(invitationIn)
        .sort((a, b) => a.sequence - b.sequence);
      const entry = {
        uid: booking.event_id,
        attendees: [address],
        summary: `Call: ${name.replace('\r', '')}`,
      };
      expect(invitations).toMatchObject([
        {
          ...entry,
          sequence: 0,
          method: 'REQUEST',
          status: 'TENTATIVE',
          start: monday('10:00'),
          location: 'Room 2',
        },
        { ...entry, sequence: 1, method: 'REQUEST', status: 'CONFIRMED', end: monday('11:00') },
        { ...entry, sequence: 2, method: 'REQUEST', status: 'TENTATIVE', start: monday('12:00') },
        { ...entry, sequence: 3, method: 'CANCEL', status: 'CANCELLED' },
      ]);
    }
  });

  test('gives each side its own time, and the token to the guest alone', async () => {
    await guild.owner.ok.put(guild.path, { timezone: 'Europe/Berlin', dateformat: 'dd.MM.yyyy' });
    const ownerAddress = newAddress();
    const shared = await newLink(
      guild,
      { host_user_ids: [host.id] },
      await guild.member({ email: ownerAddress }),
    );
    const { id, token, email } = await shared.book(monday('10:00'), {
      timezone: 'Asia/Tokyo',
      notes: 'Bring tea',
    });
    const [[toGuest], [toHost], [toOwner]] = await Promise.all(
      [email, hostAddress, ownerAddress].map((to) => service.mailTo(to)),
    );
    expect(toGuest.subject).toBe('Requested: Call with Host, Mon 01.03.2027 19:00 (Asia/Tokyo)');
    expect(toGuest.text).toContain(`${service.url}/booking/${id}?token=${token}`);
    for (const { text } of [toHost, toOwner]) {
      expect(text).toMatch(/01\.03\.2027 11:00 \(Europe\/Berlin\).*Bring tea/s);
      expect(text).not.toContain(token);
    }
    expect(invitationIn(toOwner)).toBeUndefined();
  });
});

describe('email verification', () => {
  async function mailedLink(email, { page } = link) {
    expect(await anonymous.post(`${page}/verify-email`, { email })).toMatchObject({
      status: 202,
      body: { status: 'accepted' },
    });
    return /http\S+/.exec((await service.mailTo(email)).at(-1).text)[0];
  }
  const strict = { require_email_verification: true };
  beforeEach(() => host.ok.put(link.path, strict));

  test('proves one address to one link, however often the link is opened', async () => {
    const email = newAddress();
    const url = await mailedLink(email);
    const opened = await anonymous.ok.get(url);
    expect(opened).toEqual({ verified: true, email, verification_token: expect.any(String) });
    expect(await anonymous.ok.get(url)).toEqual(opened);

    const { verification_token } = opened;
    const other = await newLink(guild, strict, host);
    expect(await anonymous.get(url.replace(link.calendarKey, other.calendarKey))).toBeRefused('NOT_FOUND');
    for (const [on, guest] of [
      [link, { email }],
      [link, { verification_token }],
      [link, { email, verification_token: `9${verification_token}` }],
      [other, { email, verification_token }],
    ])
      expect(await on.request(monday('10:00'), guest)).toBeRefused(
        'EMAIL_NOT_VERIFIED',
        'verification_token',
      );
    expect(
      (await link.request(monday('10:00'), { email: email.toUpperCase(), verification_token })).status,
    ).toBe(200);
  });

  test('sends a browser back to the booking page, with an hour to open the link and another to book', async () => {
    const email = `plus+${newAddress()}`;
    const url = await mailedLink(email);
    const { status, headers } = await anonymous.get(url, undefined, { accept: 'text/html,*/*;q=0.8' });
    const back = new URL(headers.get('location'));
    expect([status, back.origin + back.pathname]).toEqual([303, link.url]);
    const guest = Object.fromEntries(back.searchParams);

    await service.travel(HOUR);
    expect(await anonymous.get(url)).toBeRefused('NOT_FOUND');
    expect((await link.request(monday('10:00'), guest)).body.email).toBe(email);
    await service.travel(HOUR);
    expect(await link.request(monday('11:00'), guest)).toBeRefused('EMAIL_NOT_VERIFIED');
  });

  test('is limited for each recipient, and all public writes for each client', async () => {
    const email = newAddress();
    const asked = await race(11, () => anonymous.post(`${link.page}/verify-email`, { email }));
    expect(statusesOf(asked)).toEqual([...Array(10).fill(202), 429]);
    expect(statusesOf(await race(109, () => link.request(monday('10:00'))))).toEqual(Array(109).fill(400));
    const refused = await link.request(monday('10:00'));
    expect(refused).toBeRefused('RATE_LIMITED');
    expect(refused.headers.get('retry-after')).toBe('60');
  });
});

describe('a page domain', () => {
  const newDomain = (of) => filesOf(of).newDomain({ name: 'Studio', primary_color: 'teal' });

  async function verify({ id, verification }, of = guild) {
    txtRecords.push(verification.value);
    await of.owner.ok.post(`${of.path}/pages/domains/${id}/verify`);
  }

  /** Where the links lead in the mail to a guest who verifies and books through the domain. */
  async function mailedOrigins({ domain }, start) {
    const guest = { name: 'Guest', email: newAddress(), start };
    for (const action of ['verify-email', 'request'])
      await anonymous.ok.post(`${link.page}/${action}?page_domain=${domain}`, guest);
    return (await service.mailTo(guest.email)).map(({ text }) => new URL(/http\S+/.exec(text)[0]).origin);
  }

  test('brands the page at once, and is in mailed links once it is verified', async () => {
    const own = await newDomain(guild);
    const { branding } = await anonymous.ok.get(`${link.page}?page_domain=${own.domain.toUpperCase()}`);
    expect(branding).toEqual({ domain: own.domain, name: 'Studio', primary_color: '#008080' });
    expect(await mailedOrigins(own, monday('10:00'))).toEqual([service.url, service.url]);
    await verify(own);
    expect(await mailedOrigins(own, monday('11:00'))).toEqual(Array(2).fill(`https://${own.domain}`));
  });

  test("does neither if it is another guild's", async () => {
    const other = await service.guild();
    const foreign = await newDomain(other);
    await verify(foreign, other);
    expect(await anonymous.ok.get(`${link.page}?page_domain=${foreign.domain}`)).not.toHaveProperty(
      'branding',
    );
    expect(await mailedOrigins(foreign, monday('10:00'))).toEqual([service.url, service.url]);
  });
});

test('bookings for one recipient are limited, but a guest can always cancel', async () => {
  const { email, cancel, reschedule } = await link.book(monday('10:00'));
  expect(statusesOf(await race(60, () => link.request(monday('10:00'), { email })))).toEqual([
    ...Array(59).fill(409),
    429,
  ]);
  expect(await reschedule(monday('12:00'))).toBeRefused('RATE_LIMITED');
  expect((await cancel()).status).toBe(200);
});
