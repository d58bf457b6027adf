// Loaded into a server with --require. In RECORDING it keeps what a disk must hold of the folder RECORDED after a power
// cut, and no more: a file's contents, or a folder's names, as of its last fsync, each under its inode's number.
// While a file `slow` is there a sync takes a while, and while `broken` is there it fails.

const fs = require('node:fs');
const path = require('node:path');

const { openSync } = fs;
const recorded = (name) => path.join(process.env.RECORDING, String(name));
const paths = new Map();
const pinned = new Set();

/** A second link keeps the file's number from being given to another. */
function numberOf(file) {
  const stats = fs.lstatSync(file, { bigint: true });
  if (stats.isFile() && !pinned.has(stats.ino) && stats.nlink === 1n)
    fs.linkSync(file, recorded(`${stats.ino}.pin`));
  pinned.add(stats.ino);
  return String(stats.ino);
}

function record(file) {
  const draft = recorded('draft');
  if (fs.statSync(file).isFile()) fs.copyFileSync(file, draft);
  else {
    const entries = fs
      .readdirSync(file, { withFileTypes: true })
      .map((entry) => [entry.name, numberOf(path.join(file, entry.name)), entry.isDirectory()]);
    fs.writeFileSync(draft, JSON.stringify(entries));
  }
  fs.renameSync(draft, recorded(numberOf(file)));
}

fs.openSync = (file, ...rest) => {
  const descriptor = openSync(file, ...rest);
  paths.set(descriptor, file);
  return descriptor;
};

fs.fsyncSync = (descriptor) => {
  if (fs.existsSync(recorded('broken'))) throw Object.assign(new Error('The disk failed.'), { code: 'EIO' });
  if (fs.existsSync(recorded('slow'))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  const file = paths.get(descriptor);
  if (file.startsWith(process.env.RECORDED)) record(file);
};
