import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { until } from './waiting';

/** Runs the built command line as a process of its own, with no settings but those given. */
export function guildhall(args, env = {}, { cwd, cli = 'dist/src/app/cli.js' } = {}) {
  const child = spawn(process.execPath, [cli, ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  const run = {
    child,
    stdout: '',
    stderr: '',
    exited: once(child, 'close').then(([code]) => Object.assign(run, { code })),
  };
  child.stdout.on('data', (chunk) => (run.stdout += chunk));
  child.stderr.on('data', (chunk) => (run.stderr += chunk));
  return run;
}

/** Starts `guildhall serve` and waits until it listens. The result can stand as a `Client`'s server. */
export async function serve(env, args = [], options = {}) {
  const run = guildhall(['serve', ...args], { PORT: '0', ...env }, options);
  const listening = () => /"port":(\d+).*"msg":"listening"/.exec(run.stdout);
  await until(() => listening() ?? 'code' in run, 60_000);
  if (!listening()) throw new Error(`The server did not start: ${run.stderr}`);
  const port = listening()[1];
  const stop = (signal = 'SIGTERM') => run.child.kill(signal) && run.exited;
  return Object.assign(run, { port, url: `http://127.0.0.1:${port}`, stop });
}
