// Loaded into a measured server, to report its memory and how many statements it has sent.
const { Client } = require('pg');

let statements = 0;
const { query } = Client.prototype;
Client.prototype.query = function (...args) {
  statements++;
  return query.apply(this, args);
};

process.on('message', () => process.send({ statements, rss: process.memoryUsage.rss() }));
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
