import { Invitation } from '../../../../entities/invitation';
import { HOUR } from '../../../platform/clock';
import { Sweep } from '../../kernel/background';

/** An expired invitation is refused when read; this only frees its space. */
export const dropExpiredInvitations = new Sweep(
  'drop-expired-invitations',
  HOUR,
  async ({ services, now }) => {
    await services.db.em.nativeDelete(Invitation, { expiresAt: { $lte: now } });
  },
);
