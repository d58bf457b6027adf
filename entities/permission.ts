const ADDED_BY_PRESET = {
  NONE: [],
  VIEWER: ['VIEW_TASKS', 'VIEW_DOCUMENTS', 'VIEW_FILES'],
  MEMBER: [
    'MANAGE_TASKS',
    'EDIT_TASKS',
    'SET_STATE',
    'ASSIGN_TASK',
    'UNASSIGN_TASK',
    'COMMENT_TASKS',
    'MANAGE_DOCUMENTS',
    'MANAGE_FILES',
    'CREATE_EVENTS',
    'MANAGE_BOOKING_LINKS',
    'CREATE_PERSONAL_PROJECTS',
  ],
  MANAGER: [
    'MANAGE_PROJECTS',
    'MANAGE_MILESTONES',
    'MANAGE_LABELS',
    'MANAGE_TOPICS',
    'MANAGE_TICKETS',
    'VIEW_WORKSPACE_HEALTH',
  ],
  ADMIN: ['MANAGE_PAGES', 'MANAGE_MEMBERS', 'MANAGE_PERMISSIONS', 'MANAGE_SETTINGS'],
} as const;

export type Preset = keyof typeof ADDED_BY_PRESET;
export type Permission = (typeof ADDED_BY_PRESET)[Preset][number];

export const PRESETS = Object.keys(ADDED_BY_PRESET) as Preset[];

/** Each preset includes those before it. */
export const permissionsOf = (preset: Preset): Permission[] =>
  PRESETS.slice(0, PRESETS.indexOf(preset) + 1).flatMap((name) => [...ADDED_BY_PRESET[name]]);

export const PERMISSIONS = permissionsOf('ADMIN');

/** The permissions that can decide who sees a record. */
export const VIEW_PERMISSIONS = [
  'VIEW_TASKS',
  'VIEW_DOCUMENTS',
  'VIEW_FILES',
  'VIEW_WORKSPACE_HEALTH',
  'MANAGE_TICKETS',
  'MANAGE_PAGES',
  'MANAGE_MEMBERS',
  'MANAGE_PERMISSIONS',
  'MANAGE_SETTINGS',
] as const satisfies Permission[];

export type ViewPermission = (typeof VIEW_PERMISSIONS)[number];
