import type { Workspace } from '../../client';

const LONGEST_WAIT_MS = 3000;

/** After a write that went round the live client, waits a while for it to show. Failing that, the stream brings it later. */
export const catchUp = (workspace: Workspace) =>
  Promise.race([
    workspace.catchUp().catch(() => undefined),
    new Promise((go) => setTimeout(go, LONGEST_WAIT_MS)),
  ]);
