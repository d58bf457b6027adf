// Loaded into a server, which then prints what its heap holds whenever it gets SIGUSR2.
process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  process.stderr.write(`heap ${process.memoryUsage().heapUsed}\n`);
});
