import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { S3 } from '@aws-sdk/client-s3';
import { Daemon, freePorts, scratchFolder } from './daemon';

const CREDENTIALS = { accessKeyId: 'test-access-key', secretAccessKey: 'test-secret-key' };
const Bucket = 'guildhall';
const PARTS = ['master', 'volume', 'filer', 's3'];

/** A real S3 server, SeaweedFS's `weed`, on loopback with one empty bucket. `env` holds the service's settings. */
export async function startS3(program) {
  const folder = await scratchFolder('s3');
  const ports = await freePorts(2 * PARTS.length);
  const endpoint = `http://127.0.0.1:${ports[2 * PARTS.indexOf('s3')]}`;
  const credentials = [{ accessKey: CREDENTIALS.accessKeyId, secretKey: CREDENTIALS.secretAccessKey }];
  const identities = [{ name: 'test', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  await writeFile(path.join(folder, 's3.json'), JSON.stringify({ identities }));

  const client = new S3({
    endpoint,
    region: 'us-east-1',
    credentials: CREDENTIALS,
    forcePathStyle: true,
    maxAttempts: 1,
  });
  /** The gateway answers before its volume server does, so only a write shows that all is up. */
  async function isReady() {
    try {
      await client.headBucket({ Bucket }).catch(() => client.createBucket({ Bucket }));
      await client.putObject({ Bucket, Key: 'probe', Body: Buffer.alloc(4096) });
      return await client.deleteObject({ Bucket, Key: 'probe' });
    } catch {
      return pause(200, false);
    }
  }

  const flags = {
    dir: folder,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 1024,
    'volume.max': 32,
    'volume.minFreeSpace': 0,
    'volume.preStopSeconds': 0,
    'filer.localSocket': path.join(folder, 'filer.sock'),
    s3: true,
    's3.config': path.join(folder, 's3.json'),
    's3.localSocket': path.join(folder, 's3.sock'),
    's3.port.iceberg': 0,
  };
  for (const [index, part] of PARTS.entries())
    Object.assign(flags, { [`${part}.port`]: ports[2 * index], [`${part}.port.grpc`]: ports[2 * index + 1] });

  const s3 = new Daemon({
    program,
    args: ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    folder,
    env: {
      S3_BUCKET: Bucket,
      S3_ENDPOINT: endpoint,
      AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
      AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
    },
    isReady,
  });
  const keys = async () => ((await client.listObjectsV2({ Bucket })).Contents ?? []).map(({ Key }) => Key);
  return Object.assign(await s3.start(), { client, keys });
}
