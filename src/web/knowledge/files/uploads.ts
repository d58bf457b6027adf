import { useSyncExternalStore } from 'react';
import { RefusedError, UnreachableError } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { messageOf } from '../../api/failures';
import { randomKey } from '../../api/random-key';
import { sendFile } from '../../api/send-file';
import { toast } from '../../ui/toasts';
import { CREATE_FOLDER, type FolderId } from './entries';

const UPLOAD = graphql(`
  mutation UploadFile($guildId: ID!, $folderId: ID, $file: Upload!) {
    fileUpload(guildId: $guildId, folderId: $folderId, file: $file) {
      id
    }
  }
`);

interface Target {
  guildId: string;
  folderId: FolderId;
}

export interface Upload {
  /** Also its idempotency key, so that another try stores the file once. */
  key: string;
  target: Target;
  file: File;
  aborter: AbortController;
  /** How much has been sent, from 0 to 1. None while it waits its turn. */
  share?: number;
  problem?: string;
}

const AT_ONCE = 2;
const CUT_OFF =
  'No answer came. The connection was lost, or the file is too large. Trying again stores it once at most.';

// The queue belongs to the tab, so that it goes on while the person looks at other pages.
let uploads: Upload[] = [];
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const useUploads = () => useSyncExternalStore(subscribe, () => uploads);

function show(next: Upload[]): void {
  uploads = next;
  for (const listener of listeners) listener();
  const open = uploads.filter(({ problem }) => !problem);
  const waiting = open.slice(0, AT_ONCE).find(({ share }) => share === undefined);
  if (waiting) void send(waiting);
}

const change = (key: string, changes: Partial<Upload>) =>
  show(uploads.map((each) => (each.key === key ? { ...each, ...changes } : each)));

const remove = (key: string) => show(uploads.filter((each) => each.key !== key));

async function send({ key, target, file, aborter: { signal } }: Upload): Promise<void> {
  change(key, { share: 0 });
  try {
    await sendFile(UPLOAD, target, file, {
      idempotencyKey: key,
      signal,
      onProgress: (share) => change(key, { share }),
    });
    remove(key);
  } catch (error) {
    if (signal.aborted) return;
    const problem = error instanceof UnreachableError && !error.code ? CUT_OFF : messageOf(error);
    change(key, { problem });
    const outcome = error instanceof RefusedError ? 'was not' : 'may not have been';
    if (listeners.size === 0) toast(`${file.name} ${outcome} uploaded. ${problem}`, { failed: true });
  }
}

export const uploadFiles = (target: Target, files: File[]) =>
  show([
    ...uploads,
    ...files.map((file) => ({ key: randomKey(), target, file, aborter: new AbortController() })),
  ]);

export const retryUpload = ({ key }: Upload) => change(key, { share: undefined, problem: undefined });

export function cancelUpload({ key, aborter }: Upload): void {
  aborter.abort();
  remove(key);
}

async function uploadEntry(target: Target, entry: FileSystemEntry): Promise<void> {
  if (entry.isFile)
    return uploadFiles(target, [
      await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    ]);
  const { guildId, folderId: parentId } = target;
  const { folderCreate } = await write(CREATE_FOLDER, { guildId, input: { name: entry.name, parentId } });
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A directory gives its entries in batches, and then an empty one.
  const nextBatch = () =>
    new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
    for (const inner of batch) await uploadEntry({ guildId, folderId: folderCreate.id }, inner);
}

/** Uploads what was dropped, directories with all that they hold. */
export async function uploadDropped(target: Target, { items }: DataTransfer): Promise<void> {
  // The items can be read only while the drop is being handled.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  uploadFiles(
    target,
    dropped.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? file : [])),
  );
  for (const { entry } of dropped) if (entry?.isDirectory) await uploadEntry(target, entry);
}

addEventListener('beforeunload', (event) => {
  if (uploads.some(({ problem }) => !problem)) event.preventDefault();
});
