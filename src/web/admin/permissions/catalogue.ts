import type { Permission } from '../../../client';

export const PRESETS = [
  { id: 'NONE', name: 'No access', note: 'Sees no project' },
  { id: 'VIEWER', name: 'Viewer', note: 'Reads tasks, documents and files' },
  { id: 'MEMBER', name: 'Member', note: 'Also creates and edits them' },
  { id: 'MANAGER', name: 'Manager', note: 'Also runs projects and tickets' },
  { id: 'ADMIN', name: 'Admin', note: 'Also runs people and settings' },
] as const;

export type Preset = (typeof PRESETS)[number]['id'];

interface Described {
  area: 'Tasks' | 'Projects' | 'Documents and files' | 'Calendar' | 'Administration';
  name: string;
  note?: string;
  /** The first preset that has it. */
  from: Preset;
  /** A grant of it in one project would have no effect. */
  isWorkspaceWide?: true;
}

export const PERMISSIONS: Record<Permission, Described> = {
  VIEW_TASKS: { area: 'Tasks', name: 'See projects and tasks', from: 'VIEWER' },
  MANAGE_TASKS: { area: 'Tasks', name: 'Add and delete tasks', from: 'MEMBER' },
  EDIT_TASKS: { area: 'Tasks', name: 'Edit tasks', from: 'MEMBER' },
  SET_STATE: { area: 'Tasks', name: 'Move tasks between columns', from: 'MEMBER' },
  ASSIGN_TASK: { area: 'Tasks', name: 'Assign tasks', from: 'MEMBER' },
  UNASSIGN_TASK: { area: 'Tasks', name: 'Unassign tasks', from: 'MEMBER' },
  COMMENT_TASKS: { area: 'Tasks', name: 'Comment', from: 'MEMBER' },
  CREATE_PERSONAL_PROJECTS: {
    area: 'Projects',
    name: 'Keep personal projects',
    from: 'MEMBER',
    isWorkspaceWide: true,
  },
  MANAGE_PROJECTS: {
    area: 'Projects',
    name: 'Manage projects',
    note: 'Also imports, and deleting others’ comments',
    from: 'MANAGER',
  },
  MANAGE_MILESTONES: { area: 'Projects', name: 'Manage milestones', from: 'MANAGER' },
  MANAGE_LABELS: { area: 'Projects', name: 'Manage labels', from: 'MANAGER', isWorkspaceWide: true },
  MANAGE_TICKETS: { area: 'Projects', name: 'Manage tickets', from: 'MANAGER' },
  VIEW_DOCUMENTS: { area: 'Documents and files', name: 'Read documents', from: 'VIEWER' },
  MANAGE_DOCUMENTS: { area: 'Documents and files', name: 'Write documents', from: 'MEMBER' },
  MANAGE_TOPICS: { area: 'Documents and files', name: 'Manage topics', from: 'MANAGER' },
  VIEW_FILES: { area: 'Documents and files', name: 'See files', from: 'VIEWER', isWorkspaceWide: true },
  MANAGE_FILES: {
    area: 'Documents and files',
    name: 'Upload and manage files',
    from: 'MEMBER',
    isWorkspaceWide: true,
  },
  CREATE_EVENTS: { area: 'Calendar', name: 'Create events', from: 'MEMBER', isWorkspaceWide: true },
  MANAGE_BOOKING_LINKS: {
    area: 'Calendar',
    name: 'Offer booking links',
    from: 'MEMBER',
    isWorkspaceWide: true,
  },
  VIEW_WORKSPACE_HEALTH: {
    area: 'Administration',
    name: 'See workspace health',
    from: 'MANAGER',
    isWorkspaceWide: true,
  },
  MANAGE_MEMBERS: {
    area: 'Administration',
    name: 'Manage members',
    note: 'Decides who is in roles and teams, and so who gets the personal projects shared with them',
    from: 'ADMIN',
    isWorkspaceWide: true,
  },
  MANAGE_PERMISSIONS: { area: 'Administration', name: 'Manage permissions', from: 'ADMIN' },
  MANAGE_PAGES: { area: 'Administration', name: 'Manage page domains', from: 'ADMIN', isWorkspaceWide: true },
  MANAGE_SETTINGS: {
    area: 'Administration',
    name: 'Manage settings',
    note: 'Also webhooks and coworkers',
    from: 'ADMIN',
  },
};

export const EVERY_PERMISSION = Object.keys(PERMISSIONS) as Permission[];

const rankOf = (preset: Preset) => PRESETS.findIndex(({ id }) => id === preset);

export const permissionsOf = (preset: Preset) =>
  EVERY_PERMISSION.filter((permission) => rankOf(PERMISSIONS[permission].from) <= rankOf(preset));

/** Those that count in one project, or in the whole workspace. */
export const permissionsAt = (isProject: boolean) =>
  EVERY_PERMISSION.filter((permission) => !isProject || !PERMISSIONS[permission].isWorkspaceWide);

export const byArea = (permissions: Permission[]) => [
  ...Map.groupBy(permissions, (permission) => PERMISSIONS[permission].area),
];
