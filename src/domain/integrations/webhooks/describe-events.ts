import type { FieldChange } from '../../../../entities/change';
import { type ChangeType, meaningOf } from '../../../../entities/change-catalogue';
import type { Row } from '../../../../entities/columns';
import { Comment } from '../../../../entities/comment';
import { Label } from '../../../../entities/label';
import { isMarked } from '../../../../entities/marks';
import { Milestone } from '../../../../entities/milestone';
import type { Project } from '../../../../entities/project';
import { Task } from '../../../../entities/task';
import type { Webhook, WebhookEvent } from '../../../../entities/webhook';
import { isUuid } from '../../../platform/ids';
import { without } from '../../kernel/id-lists';
import type { Reader } from '../../kernel/reader';
import { findRecords } from '../../kernel/records.sql';
import { accountNames } from '../../people/members/read-members';
import { formatTime, timeStyleOf } from '../../text/format-time';
import { excerpt } from '../../text/plain-text';
import { taskUrl } from '../../work/tasks/read-tasks';
import { namesOf } from '../ai/thread';

/** Even with every character escaped, a line and its link fit a Discord message. */
const MAX_LINE = 800;
const MAX_QUOTE = 140;

type NameOf = (id: string) => string | undefined;

const inWords = (name: string) =>
  name
    .replace(/yIds$/, 'ies')
    .replace(/Id(s?)$/, '$1')
    .replace(/[a-z](?=[A-Z])/g, '$& ')
    .replaceAll('_', ' ')
    .toLowerCase();

const textsIn = (value: unknown) => [value].flat().filter((item) => typeof item === 'string');

function describeField(reader: Reader, entity: unknown, change: FieldChange, nameOf: NameOf): string {
  const { field, from, to, withheld } = change;
  const label = inWords(field);
  if (withheld) return `${label} changed`;
  if (Array.isArray(to)) {
    const signed = (sign: string, ids: string[]) =>
      ids.flatMap((id) => ((nameOf(id) ?? !isUuid(id)) ? [sign + (nameOf(id) ?? id)] : []));
    const [before, after] = [textsIn(from), textsIn(to)];
    const edits = [...signed('+', without(after, before)), ...signed('-', without(before, after))];
    return edits.length > 0 ? `${label}: ${edits.join(', ')}` : `${label} changed`;
  }
  if (typeof to !== 'string') return to == null ? `${label} removed` : `${label}: ${JSON.stringify(to)}`;
  if (isMarked(entity, field, 'time')) return `${label}: ${formatTime(to, timeStyleOf(reader.guild))}`;
  if (!field.endsWith('Id')) return `${label}: ${isMarked(entity, field, 'choice') ? inWords(to) : to}`;
  const name = nameOf(to);
  return name ? `${label}: ${name}` : `${label} changed`;
}

const covers = (webhook: Row<Webhook>, project?: Row<Project>) =>
  !!project && (webhook.projectId ? project.id === webhook.projectId : !project.isPersonal);

/** Names for the ids in the events. A project and its parts are named only to a webhook that covers it. */
async function namesFor(reader: Reader, webhook: Row<Webhook>, events: WebhookEvent[]): Promise<NameOf> {
  const ids = events.flatMap(({ data }) => [
    ...textsIn([data.actorId, data.entityId, data.title?.split(' ')[1]]),
    ...(data.fields ?? [])
      .filter(({ field }) => /Ids?$/.test(field))
      .flatMap(({ from, to }) => [...textsIn(from), ...textsIn(to)]),
  ]);
  const departed = events.flatMap(({ type, data }) => (type === 'member.deleted' && data.entityId) || []);
  const names = await namesOf(reader, ids);
  for (const { id, name } of [
    ...(await accountNames(reader, departed)),
    ...(await reader.briefs(Label, ids)),
  ])
    names.set(id, name);
  const milestones = await reader.byIds(Milestone, ids);
  const { projects, roles } = reader.directory;
  for (const project of projects.values()) {
    if (!covers(webhook, project)) continue;
    const own = milestones.filter(({ projectId }) => projectId === project.id);
    for (const { id, name } of [project, ...project.columns, ...own]) names.set(id, name);
  }
  return (id) => names.get(id) ?? roles.get(id)?.name;
}

const isChange = (event: WebhookEvent): event is WebhookEvent & { type: ChangeType } =>
  event.type !== 'job.failed';

function headline(event: WebhookEvent, nameOf: NameOf, number: number | undefined): string {
  const { type, data } = event;
  if (!isChange(event))
    return `Background work failed: ${data.job}, attempt ${data.attempt}. ${data.willRetry ? 'It will be tried again.' : 'It was given up.'}`;
  const { kind, action } = meaningOf(event);
  const actor = data.actorId ? (nameOf(data.actorId) ?? 'Someone') : 'Guildhall';
  if (kind === 'access') return `${actor} changed who may do what`;
  if (kind === 'grant')
    return `${actor} changed the grants of ${data.title?.replace(/\S+$/, (id) => nameOf(id) ?? id)}`;

  const title = data.title ?? nameOf(data.entityId ?? '');
  const subject = [number && `#${number}`, title && `"${title}"`].filter(Boolean).join(' ');
  if (type === 'task.committed') return `A commit names task ${subject}`;
  const place = data.taskId && kind !== 'task' ? ' on task' : '';
  return `${actor} ${inWords(action)} ${inWords(kind)}${place} ${subject}`.trim();
}

/** One line of plain text for each event, with its task's address while the webhook covers that. */
export async function describeEvents(
  reader: Reader,
  webhook: Row<Webhook>,
  events: WebhookEvent[],
): Promise<{ text: string; link?: string }[]> {
  const { sql, guildId, directory, services } = reader;
  const nameOf = await namesFor(reader, webhook, events);
  const tasks = await reader.briefs(
    Task,
    events.flatMap(({ data }) => data.taskId ?? []),
  );
  const commentIds = events.flatMap(({ type, data }) => (type === 'comment.created' && data.entityId) || []);
  const comments = commentIds.length > 0 ? await findRecords(sql, Comment, guildId, commentIds) : [];

  return events.map((event) => {
    const { entityId, taskId, projectId, fields = [] } = event.data;
    const meaning = isChange(event) ? meaningOf(event) : undefined;
    const project = projectId && meaning?.kind !== 'project' && nameOf(projectId);
    // A reordering's ids are for programs.
    const told = event.type === 'project.reordered' ? [] : fields;
    const details = told.map((field) => describeField(reader, meaning?.record, field, nameOf));
    const task = tasks.find(({ id }) => id === taskId);
    const isCovered = task && covers(webhook, directory.project(task.projectId));
    const comment =
      isCovered && event.type === 'comment.created' && comments.find(({ id }) => id === entityId);
    const parts = [
      headline(event, nameOf, task?.number),
      project && ` in ${project}`,
      details.length > 0 && ` (${details.join('; ')})`,
      comment && `: "${excerpt(comment.text, MAX_QUOTE)}"`,
    ];
    return {
      text: excerpt(parts.filter(Boolean).join(''), MAX_LINE),
      link: isCovered ? taskUrl(services.urls, task) : undefined,
    };
  });
}
