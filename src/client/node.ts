import WebSocket from 'ws';
import { Workspace, type WorkspaceOptions } from './workspace';

export * from './index';

/** Node 20 has no WebSocket of its own. */
export const openWorkspace = (options: WorkspaceOptions) => Workspace.open({ WebSocket, ...options });
