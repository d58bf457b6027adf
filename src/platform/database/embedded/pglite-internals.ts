import { fsyncSync } from 'node:fs';
import path from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { syncFolder } from './sync';

// The one place that reaches past PGlite's documented interface, into the Emscripten module under it.

interface FileNode {
  isFolder: boolean;
}

interface Emscripten {
  NODEFS: {
    stream_ops: { fsync?: (stream: { node: FileNode; nfd: number }) => number };
    realPath(node: FileNode): string;
    /** Turns Node's errors into those that PostgreSQL sees. */
    tryFSOperation(operation: () => void): void;
  };
  _PostgresMainLoopOnce: () => void;
}

function addFsync({ NODEFS }: Emscripten): void {
  const named = new WeakSet<FileNode>();
  NODEFS.stream_ops.fsync = ({ node, nfd }) => {
    NODEFS.tryFSOperation(() => {
      if (node.isFolder) return syncFolder(NODEFS.realPath(node));
      fsyncSync(nfd);
      // PostgreSQL syncs the folder after a rename, but for a table's new file it trusts the file system.
      if (!named.has(node)) syncFolder(path.dirname(NODEFS.realPath(node)));
      named.add(node);
    });
    return 0;
  };
}

/** PGlite's file system for Node, whose `fsync` does nothing, with one that reaches the disk. */
export class SyncingFiles extends NodeFS {
  override init(...[db, options]: Parameters<NodeFS['init']>) {
    const preRun = [...(options.preRun ?? []), (module: unknown) => addFsync(module as Emscripten)];
    return super.init(db, { ...options, preRun });
  }
}

/** The exit status by which an ordinary SQL error leaves PostgreSQL's main loop. */
const SQL_ERROR = 100;

/** PGlite swallows a PANIC, a FATAL error or a trap, and then spins for ever or carries on in a broken state. */
export function watchForCrash(db: PGlite, onCrash: (error: unknown) => never): void {
  const module = db.Module as unknown as Emscripten;
  const step = module._PostgresMainLoopOnce;
  module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status !== SQL_ERROR) onCrash(error);
      throw error;
    }
  };
}
