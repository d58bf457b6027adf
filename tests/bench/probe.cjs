// Loaded into a measured server, to report its memory, how many statements it has sent, and how long it was busy.
const { setInterval } = require('node:timers');
const { Client } = require('pg');

let statements = 0;
const { query } = Client.prototype;
Client.prototype.query = function (...args) {
  statements++;
  return query.apply(this, args);
};

let longestBlock = 0;

/** A gap between two ticks counts only as far as the process used the CPU in it, so other programs' work does not. */
function watchEventLoop() {
  const now = ({ user, system } = process.cpuUsage()) => [process.uptime() * 1000, (user + system) / 1000];
  let [wall, cpu] = now();
  setInterval(() => {
    const [lastWall, lastCpu] = [wall, cpu];
    [wall, cpu] = now();
    longestBlock = Math.max(longestBlock, Math.min(wall - lastWall, cpu - lastCpu));
  }, 5).unref();
}

process.on('message', (request) => {
  if (request === 'watch') watchEventLoop();
  if (request === 'collect') globalThis.gc();
  const { rss, heapUsed } = process.memoryUsage();
  process.send({ statements, rss, heapUsed, longestBlock, peakRss: process.resourceUsage().maxRSS * 1024 });
});
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
