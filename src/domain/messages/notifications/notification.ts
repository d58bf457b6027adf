import type { Row } from '../../../../entities/columns';
import { Comment } from '../../../../entities/comment';
import type { Member } from '../../../../entities/member';
import type { Task } from '../../../../entities/task';
import { namesOf } from '../../integrations/ai/thread';
import type { Reader } from '../../kernel/reader';
import { formatTime, timeStyleOf } from '../../text/format-time';
import { excerpt, paragraphs } from '../../text/plain-text';

const MAX_NAMED = 10;

export type Cause =
  /** Those who were added; nobody is named when the lists were too long for the log to keep. */
  | { kind: 'assignment'; actorId: string | null; userIds: string[]; roleIds: string[] }
  | { kind: 'comment'; actorId: string | null; commentId: string }
  | { kind: 'deadline'; actorId: null; deadline: string };

export const isAmong = (member: Row<Member>, userIds: string[], roleIds: string[]) =>
  userIds.includes(member.id) || roleIds.some((id) => id === member.guildId || member.roleIds.includes(id));

/** How the notification begins and what it quotes; nothing if its cause has gone meanwhile. */
async function newsOf(
  reader: Reader,
  task: Row<Task>,
  cause: Cause,
): Promise<{ lead: string; quote?: string } | undefined> {
  if (cause.kind === 'deadline') {
    if (task.deadline !== cause.deadline || task.status === 'DONE') return undefined;
    return { lead: task.dueAt && task.dueAt < reader.ctx.now ? 'Overdue:' : 'Due soon:' };
  }
  const named = cause.kind === 'assignment' ? cause.userIds.slice(0, MAX_NAMED) : [];
  const names = await namesOf(reader, cause.actorId ? [cause.actorId, ...named] : named);
  const actor = names.get(cause.actorId ?? '');

  if (cause.kind === 'comment') {
    const [comment] = await reader
      .children(Comment, { taskId: task.id, id: cause.commentId })
      .execute<Row<Comment>[]>();
    return (
      comment && {
        lead: `${actor ?? 'Someone'} commented on`,
        quote: comment.text,
      }
    );
  }
  const roles = cause.roleIds.slice(0, MAX_NAMED).flatMap((id) => reader.directory.roles.get(id)?.name ?? []);
  const whom = isAmong(reader.member, cause.userIds, cause.roleIds)
    ? 'you'
    : [...named.flatMap((id) => names.get(id) ?? []), ...roles].join(', ');
  return { lead: `${actor ?? 'Someone'} ${whom ? `assigned ${whom} to` : 'changed the assignees of'}` };
}

/** The notification for the reader's member, in plain text. */
export async function writeNotification(reader: Reader, task: Row<Task>, cause: Cause) {
  const news = await newsOf(reader, task, cause);
  if (!news) return undefined;
  const { guild, member, services } = reader;
  const subject = `${excerpt(news.lead)} #${task.number} ${excerpt(task.text, 120)}`;
  const quote = news.quote?.slice(0, 2000).toWellFormed().replace(/^/gm, '> ');
  const facts = [
    `${excerpt(guild.name)} / ${excerpt(reader.project(task.projectId).name)}`,
    ...(task.deadline ? [`Deadline: ${formatTime(task.deadline, timeStyleOf(guild, member))}`] : []),
    `${services.urls.base}/?${new URLSearchParams({ guild: guild.id, project: task.projectId, task: task.id }).toString()}`,
  ];
  return { subject, text: paragraphs(subject, ...(quote ? [quote] : []), facts.join('\n')) };
}
