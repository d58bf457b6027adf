import type { Grant } from '../../../../entities/grant';
import { Team } from '../../../../entities/team';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { sendMail } from '../../messages/mail/mail.jobs';
import { excerpt, paragraphs } from '../../text/plain-text';
import { findUser } from '../accounts/users';

/** Tells whoever shares a personal project with a role or a team that others decide who is in that. */
export async function warnOfGroupShare(tx: GuildTransaction, { subjectKind, subjectId, projectId }: Grant) {
  const project = tx.directory.projects.get(projectId ?? '');
  if (!project?.isPersonal || subjectKind === 'USER') return;
  const sharer = await findUser(tx.sql, { id: tx.userId });
  const group =
    subjectKind === 'ROLE' ? tx.directory.roles.get(subjectId) : (await tx.byIds(Team, [subjectId]))[0];
  if (!sharer?.email || !group) return;
  const kind = subjectKind.toLowerCase();
  await sendMail.enqueue(tx, {
    guildId: tx.guildId,
    to: sharer.email,
    subject: `You shared a personal project with a ${kind}`,
    text: paragraphs(
      `You shared the personal project "${excerpt(project.name)}" with the ${kind} "${excerpt(group.name)}".`,
      `Its members may change. Those who manage the workspace's members can add people without asking you, and everyone in the ${kind} gets what you shared. To choose each person yourself, share with them one by one instead.`,
    ),
  });
}
