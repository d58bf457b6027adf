import { Job } from '../../kernel/background';
import { followGroups } from './groups';

/** After unlinking, the provider can no longer take away the roles that its groups gave. */
export const dropGroupRoles = new Job<{ userId: string }>('drop-group-roles', (ctx, { userId }) =>
  followGroups(ctx, userId, []),
);
