import type { FilterQuery } from '@mikro-orm/postgresql';
import type { SubjectKind } from '../../../entities/grant';
import type { Guild } from '../../../entities/guild';
import { Member } from '../../../entities/member';
import { EVERY_MEMBER, theUser } from './audience';
import type { GuildTransaction } from './guild-transaction';

/** Past this many members the entry goes to all, rather than carry a long list. */
const MOST_NAMED = 500;

/** Tells these members that what they may see or do could have changed, so that their clients read again. */
export function recordAccessChange(tx: GuildTransaction, userIds: string[] | 'everyone'): void {
  const audience =
    userIds === 'everyone' || userIds.length > MOST_NAMED
      ? [EVERY_MEMBER]
      : [...new Set(userIds)].map(theUser);
  tx.record('access.changed', { id: tx.guildId } as Guild, { audience });
}

/** Whom a grant to a user, a role or a team reaches. */
export async function membersUnder(tx: GuildTransaction, kind: SubjectKind, id: string) {
  if (kind === 'USER') return [id];
  if (kind === 'ROLE' && id === tx.guildId) return 'everyone';
  const where: FilterQuery<Member> = { [kind === 'ROLE' ? 'roleIds' : 'teamIds']: { $contains: [id] } };
  const members = await tx
    .children(Member, where)
    .select('id')
    .limit(MOST_NAMED + 1)
    .execute<{ id: string }[]>();
  return members.map((member) => member.id);
}

/** Those who see a project's documents and not the project hear nothing of it, yet its documents leave and return with it. */
export async function recordForDocumentReaders(tx: GuildTransaction, projectId: string): Promise<void> {
  const readers = (await tx.all(Member)).filter((member) => {
    const access = tx.directory.accessOf(member);
    return access.can('VIEW_DOCUMENTS', projectId) && !access.can('VIEW_TASKS', projectId);
  });
  if (readers.length > 0)
    recordAccessChange(
      tx,
      readers.map(({ id }) => id),
    );
}
