import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmod, readFile, rm, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { Client } from 'pg';
import { Daemon, freePorts, scratchFolder } from '../support/daemon';
import { guildhall } from '../support/process';
import { describeOnPostgres, describeWith } from '../support/programs';
import { useService } from '../support/service';
import { race, until } from '../support/waiting';

describeOnPostgres('a database server', () => {
  const service = useService();
  const target = () => new URL(service.storage.env.DATABASE_URL);
  const urlAt = (port, rest = {}) => Object.assign(target(), { host: `127.0.0.1:${port}`, ...rest }).href;
  const startOn = (DATABASE_URL) => service.addNode({ env: { DATABASE_URL } });
  const readiness = async () => (await service.anonymous.get(`${service.url}/readyz`)).status;

  test('that turns read-only gives 503 for writes, serves reads, and is written to again without a restart', async () => {
    const guild = await service.guild();
    const name = target().pathname.slice(1);
    const admin = new Client(process.env.DATABASE_URL);
    await admin.connect();
    try {
      // Sessions keep the setting that they began with, as connections to an old primary do.
      await admin.query(`alter database ${name} set default_transaction_read_only = on`);
      await admin.query('select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = $1', [
        name,
      ]);
      await race(10, () => until(async () => (await guild.owner.get(guild.tasks)).status === 200));
      const refused = await guild.owner.post(guild.tasks, { text: 'Refused' });
      expect(refused).toBeRefused('UNAVAILABLE');
      expect(refused.body.message).toMatch(/takes no writes/);
      await race(10, () => guild.owner.ok.get(guild.tasks));
      expect(await readiness()).toBe(503);
    } finally {
      await admin.query(`alter database ${name} reset default_transaction_read_only`);
      await admin.end();
    }
    expect(await readiness()).toBe(200);
    await race(10, () => guild.newTask());
  });

  test('whose disk is full gives 503', async () => {
    const guild = await service.guild();
    await service.sql(
      `create function fill() returns trigger language plpgsql as 'begin raise disk_full; end'`,
    );
    await service.sql('create trigger fill before insert on labels execute function fill()');
    expect(await guild.owner.post(`${guild.path}/labels`, { name: 'Label' })).toBeRefused('UNAVAILABLE');
  });

  describeWith('openssl', 'with a certificate of its own authority', (openssl) => {
    let folder, relay, ca;
    const startWith = (search) => startOn(urlAt(relay.address().port, { search }));

    beforeAll(async () => {
      folder = await scratchFolder('tls');
      ca = path.join(folder, 'ca.pem');
      const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=localhost';
      const names = ['-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'];
      execFileSync(openssl, [...request.split(' '), ...names], { cwd: folder, stdio: 'pipe' });
      const [cert, key] = [await readFile(ca), await readFile(path.join(folder, 'key.pem'))];
      relay = createServer({ noDelay: true }, (plain) =>
        plain.once('data', () => {
          plain.write('S');
          const near = new TLSSocket(plain, { isServer: true, cert, key });
          pipeline(near, connect(Number(target().port || 5432), target().hostname), near, () => {});
        }),
      );
      await once(relay.listen(0, '127.0.0.1'), 'listening');
    });
    afterAll(() => {
      relay.close();
      return rm(folder, { recursive: true });
    });

    test.each(['sslmode=require', 'sslrootcert=system'])('is refused under %s, with the remedy', (search) =>
      expect(startWith(search)).rejects.toThrow(/unknown authority.*sslrootcert=.*sslmode=no-verify/),
    );

    test('is used with either remedy, and under sslrootcert=system once the system trusts it', async () => {
      for (const search of [`sslmode=require&sslrootcert=${ca}`, 'sslmode=no-verify']) {
        const { operator, node } = await startWith(search);
        expect((await operator.get('/me')).status).toBe(200);
        await node.stop();
      }
      const DATABASE_URL = urlAt(relay.address().port, { search: 'sslmode=require&sslrootcert=system' });
      const { code, stderr } = await guildhall(['migrate'], { DATABASE_URL, SSL_CERT_FILE: ca }).exited;
      expect([code, stderr]).toEqual([0, '']);
    });
  });

  describeWith('pgbouncer', 'behind PgBouncer', (program) => {
    let bouncer, port;

    beforeAll(async () => {
      const folder = await scratchFolder('pgbouncer');
      [port] = await freePorts(1);
      const { hostname, port: serverPort, username, password, pathname } = target();
      const login = `user=${username}${password && ` password=${decodeURIComponent(password)}`}`;
      const server = `host=${hostname} port=${serverPort || 5432} dbname=${pathname.slice(1)} ${login}`;
      await chmod(folder, 0o755);
      await writeFile(
        path.join(folder, 'pgbouncer.ini'),
        [
          '[databases]',
          ...['session', 'transaction'].map((mode) => `${mode} = ${server} pool_mode=${mode}`),
          '[pgbouncer]',
          `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
          'auth_type = any\ndefault_pool_size = 13',
        ].join('\n'),
      );
      const isReady = () =>
        once(connect(port, '127.0.0.1').end(), 'connect').then(
          () => true,
          () => false,
        );
      // It refuses to run as root.
      const args = [...(process.getuid() === 0 ? ['--user=nobody'] : []), 'pgbouncer.ini'];
      bouncer = await new Daemon({ program, args, folder, isReady }).start();
    });
    afterAll(() => bouncer?.remove());

    test('in transaction mode, the start is refused with the remedy', () =>
      expect(startOn(urlAt(port, { pathname: 'transaction' }))).rejects.toThrow('pool_mode = session'));

    test('in session mode, with three connections more than the pool, all is served', async () => {
      const peer = await startOn(urlAt(port, { pathname: 'session' }));
      const guild = await peer.guild();
      await race(50, () => guild.newTask().then(({ id }) => guild.owner.ok.get(`${guild.tasks}/${id}`)));
      expect((await peer.anonymous.get(`${peer.url}/readyz`)).status).toBe(200);
      await peer.node.stop();
    });
  });
});
