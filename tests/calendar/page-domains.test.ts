import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { DAY } from '../../src/platform/clock';
import { txtResolver } from '../../src/platform/dns';
import { filesOf, formWith, freeHost, PNG } from '../support/files';
import { useService } from '../support/service';
import { race } from '../support/waiting';

/** TXT records by name, each a list of strings; or `'broken'`, or a function that gives either when asked. */
const zone = new Map();

/** Answers a question with what the zone holds, in the wire format of RFC 1035. */
async function answerTo(question) {
  const labels = [];
  let end = 12;
  for (; question[end] > 0; end += question[end] + 1)
    labels.push(question.toString('ascii', end + 1, end + 1 + question[end]));
  const entry = zone.get(labels.join('.').toLowerCase());
  const found = typeof entry === 'function' ? await entry() : entry;
  const records = (Array.isArray(found) ? found : []).map((strings) => {
    const data = Buffer.concat(strings.map((text) => Buffer.from([text.length, ...Buffer.from(text)])));
    return Buffer.from([0xc0, 12, 0, 16, 0, 1, 0, 0, 0, 0, 0, data.length, ...data]);
  });
  const code = found === 'broken' ? 2 : found ? 0 : 3;
  const header = Buffer.from([
    question[0],
    question[1],
    0x81,
    0x80 + code,
    0,
    1,
    0,
    records.length,
    0,
    0,
    0,
    0,
  ]);
  return Buffer.concat([header, question.subarray(12, end + 5), ...records]);
}

const dns = createSocket('udp4', async (question, { port, address }) =>
  dns.send(await answerTo(question), port, address),
);
beforeAll(() => once(dns.bind(0, '127.0.0.1'), 'listening'));
afterAll(() => void dns.close());
const service = useService(() => ({ resolveTxt: txtResolver([`127.0.0.1:${dns.address().port}`]) }));

let guild, files, owner;
beforeEach(async () => {
  guild = await service.guild();
  ({ owner } = guild);
  files = filesOf(guild);
});

const pathOf = (domain) => `${files.domains}/${domain.id}`;
const verify = (domain) => owner.ok.post(`${pathOf(domain)}/verify`);
const publish = ({ verification }) => zone.set(verification.name, [[verification.value]]);
const brandingOf = (host) => service.anonymous.get(`/public/pages/${encodeURIComponent(host)}/branding`);

describe('a page domain', () => {
  test('is kept in lower case and punycode, and its branding is public under any spelling', async () => {
    const stream = await owner.watch(guild);
    const domain = await files.newDomain({ domain: ' Bücher.Example.TEST. ', primary_color: 'Teal' });
    expect(domain).toMatchObject({
      domain: 'xn--bcher-kva.example.test',
      verified: false,
      verification: { type: 'TXT', name: '_guildhall.xn--bcher-kva.example.test' },
    });
    expect(await owner.ok.get(files.domains)).toEqual({ domains: [domain] });
    expect((await brandingOf('BÜCHER.example.test')).body).toEqual({
      domain: domain.domain,
      name: guild.name,
      primary_color: '#008080',
    });

    await owner.ok.put(pathOf(domain), { name: 'Books', primary_color: null });
    expect((await brandingOf(domain.domain)).body).toEqual({ domain: domain.domain, name: 'Books' });
    await owner.ok.delete(pathOf(domain));
    for (const host of [domain.domain, 'no host']) expect(await brandingOf(host)).toBeRefused('NOT_FOUND');
    await stream.received(3);
    expect(stream.types).toEqual(['page_domain.created', 'page_domain.updated', 'page_domain.deleted']);
  });

  test('must be a host name', async () => {
    const bad = [
      '',
      'localhost',
      'https://a.test',
      'a.test/path',
      'a.test:80',
      '*.a.test',
      'a..test',
      '-a.test',
      'a b.test',
    ];
    for (const domain of [
      ...bad,
      '192.0.2.1',
      '0x7f.1',
      'a_b.test',
      `${'a'.repeat(64)}.test`,
      `${'a.'.repeat(130)}test`,
    ])
      expect(await owner.post(files.domains, { domain })).toBeRefused('VALIDATION_FAILED', 'domain');
  });

  test('goes to one of the guilds that race for it', async () => {
    const guilds = await race(4, () => service.guild());
    const domain = freeHost();
    const answers = await Promise.all(
      guilds.map((each) => each.owner.post(filesOf(each).domains, { domain })),
    );
    expect(answers.map(({ body }) => body.code ?? 'claimed').sort()).toEqual([
      'NAME_TAKEN',
      'NAME_TAKEN',
      'NAME_TAKEN',
      'claimed',
    ]);
    expect(await owner.put(pathOf(await files.newDomain()), { domain: domain.toUpperCase() })).toBeRefused(
      'NAME_TAKEN',
      'domain',
    );
  });

  test('is refused once the guild holds 100', async () => {
    const answers = await race(102, () => owner.post(files.domains, { domain: freeHost() }));
    const refused = answers.filter(({ status }) => status !== 200);
    expect(refused).toHaveLength(2);
    expect(refused[0]).toBeRefused('VALIDATION_FAILED', 'domain');
  });

  test('can be taken by another guild after 7 days, unless it was verified', async () => {
    const [lapsing, proven] = [await files.newDomain(), await files.newDomain()];
    const logo = await files.asLogo(lapsing);
    publish(proven);
    await verify(proven);
    const rival = await service.guild();
    const claim = ({ domain }, by = rival.owner) => by.post(filesOf(rival).domains, { domain });

    await service.travel(7 * DAY - 1);
    expect(await claim(lapsing)).toBeRefused('NAME_TAKEN');
    await service.travel(1);
    expect(await claim(lapsing, await rival.member())).toBeRefused('MISSING_PERMISSION');
    expect((await owner.ok.get(files.domains)).domains).toHaveLength(2);
    expect(await claim(proven)).toBeRefused('NAME_TAKEN');
    const { body } = await claim(lapsing);
    expect(body.verification.value).not.toBe(lapsing.verification.value);
    expect((await owner.ok.get(files.domains)).domains).toMatchObject([{ id: proven.id }]);
    expect(await service.anonymous.get(logo.url)).toBeRefused('NOT_FOUND');
  });
});

describe('verification', () => {
  test('says what is wrong until the record is there, among others and in several strings', async () => {
    const domain = await files.newDomain();
    const { name, value } = domain.verification;
    for (const [records, problem] of [
      [undefined, /no TXT record/],
      [[['other']], /expected value/],
      ['broken', /no answer/],
    ]) {
      zone.set(name, records);
      expect(await verify(domain)).toMatchObject({
        verified: false,
        verification: { problem: expect.stringMatching(problem) },
      });
    }
    zone.set(name, [['other'], [value.slice(0, 9), value.slice(9)]]);
    expect(await verify(domain)).toEqual({ ...domain, verified: true });
  });

  test('survives other edits and the removal of the record, but not a new host name', async () => {
    const domain = await files.newDomain();
    publish(domain);
    const verified = await verify(domain);
    zone.clear();
    expect(await verify(domain)).toEqual(verified);
    expect(await owner.ok.put(pathOf(domain), { ...verified, name: 'Studio' })).toEqual({
      ...verified,
      name: 'Studio',
    });
    const moved = await owner.ok.put(pathOf(domain), { domain: freeHost(), verified: true });
    expect(moved.verified).toBe(false);
    expect(moved.verification.value).not.toBe(domain.verification.value);
  });

  test('does not pass to a host name that was swapped in during the look-up', async () => {
    const domain = await files.newDomain();
    zone.set(domain.verification.name, async () => {
      await owner.ok.put(pathOf(domain), { domain: freeHost() });
      return [[domain.verification.value]];
    });
    expect((await verify(domain)).verified).toBe(false);
  });

  test('is limited to 30 checks a minute', async () => {
    const domain = await files.newDomain();
    await race(30, () => verify(domain));
    expect(await owner.post(`${pathOf(domain)}/verify`)).toBeRefused('RATE_LIMITED');
  });
});

describe('branding images', () => {
  const send = (domain, type, ...file) => owner.post(`${pathOf(domain)}/assets/${type}`, formWith(...file));

  test('get a public, immutable URL for each version, until all are deleted', async () => {
    const domain = await files.newDomain();
    const second = Buffer.concat([PNG, Buffer.from('2')]);
    const versions = [await files.asLogo(domain), await files.asLogo(domain, second)];
    const { background_url } = (await send(domain, 'background', PNG)).body;
    expect((await brandingOf(domain.domain)).body).toMatchObject({
      logo_url: versions[1].url,
      background_url,
    });

    const [earlier, current] = await Promise.all(versions.map(({ url }) => service.anonymous.get(url)));
    expect([earlier.bytes, current.bytes]).toEqual([PNG, second]);
    expect(current.headers.get('cache-control')).toBe('public, max-age=31536000, immutable');
    expect(current.headers.get('content-disposition')).toMatch(/^inline/);

    expect(await owner.ok.delete(`${pathOf(domain)}/assets/logo`)).toEqual({ ...domain, background_url });
    for (const { url } of versions) expect(await service.anonymous.get(url)).toBeRefused('NOT_FOUND');
    expect((await files.usage()).total_bytes).toBe(PNG.length);
  });

  test.each([
    ['image/png', PNG],
    ['image/jpeg', Buffer.from('ffd8ffe000104a46494600010100000100010000', 'hex')],
    ['image/jpeg', Buffer.from('ffd8ffe1001845786966000049492a00', 'hex')],
    ['image/gif', Buffer.from('GIF89a\x01\0\x01\0\0\0\0;', 'latin1')],
    ['image/webp', Buffer.from('RIFF\x1a\0\0\0WEBPVP8L', 'latin1')],
  ])('are known as %s by their bytes, whatever is claimed', async (type, bytes) => {
    const { body } = await send(await files.newDomain(), 'logo', bytes, 'logo.html', 'text/html');
    expect((await service.anonymous.get(body.logo_url)).headers.get('content-type')).toBe(type);
  });

  test('are refused if they are anything else, or over 5 MB', async () => {
    const domain = await files.newDomain();
    for (const content of ['<svg xmlns="http://www.w3.org/2000/svg"/>', '', 'RIFF\0\0\0\0WAVEfmt '])
      expect(await send(domain, 'logo', content, 'logo.png', 'image/png')).toBeRefused(
        'UNSUPPORTED_MEDIA_TYPE',
      );
    expect(await send(domain, 'logo', Buffer.concat([PNG], 5 * 1024 * 1024 + 1))).toBeRefused(
      'PAYLOAD_TOO_LARGE',
    );
    expect(await send(domain, 'banner', PNG)).toBeRefused('NOT_FOUND');
    expect(await owner.ok.get(pathOf(domain))).toEqual(domain);
    expect((await files.usage()).total_bytes).toBe(0);
  });
});
