import type { FieldChange } from '../../../../entities/change';
import { meaningOf } from '../../../../entities/change-catalogue';
import type { Row } from '../../../../entities/columns';
import { Label } from '../../../../entities/label';
import { isMarked } from '../../../../entities/marks';
import { Milestone } from '../../../../entities/milestone';
import { Task } from '../../../../entities/task';
import type { Webhook, WebhookEvent } from '../../../../entities/webhook';
import { isUuid } from '../../../platform/ids';
import { without } from '../../kernel/id-lists';
import type { Reader } from '../../kernel/reader';
import { accountNames } from '../../people/members/read-members';
import { formatTime, timeStyleOf } from '../../text/format-time';
import { excerpt } from '../../text/plain-text';
import { namesOf } from '../ai/thread';

/** Even with every character escaped, a line fits a Discord message. */
const MAX_LINE = 900;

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
    if (webhook.projectId ? project.id !== webhook.projectId : project.isPersonal) continue;
    const own = milestones.filter(({ projectId }) => projectId === project.id);
    for (const { id, name } of [project, ...project.columns, ...own]) names.set(id, name);
  }
  return (id) => names.get(id) ?? roles.get(id)?.name;
}

function headline({ type, data }: WebhookEvent, nameOf: NameOf, number: number | undefined): string {
  if (type === 'job.failed')
    return `Background work failed: ${data.job}, attempt ${data.attempt}. ${data.willRetry ? 'It will be tried again.' : 'It was given up.'}`;
  const { kind, action } = meaningOf({ type });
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

/** One line of plain text for each event. */
export async function describeEvents(
  reader: Reader,
  webhook: Row<Webhook>,
  events: WebhookEvent[],
): Promise<string[]> {
  const nameOf = await namesFor(reader, webhook, events);
  const tasks = await reader.briefs(
    Task,
    events.flatMap(({ data }) => data.taskId ?? []),
  );
  return events.map((event) => {
    const { taskId, projectId, fields = [] } = event.data;
    const meaning = event.type === 'job.failed' ? undefined : meaningOf({ type: event.type });
    const project = projectId && meaning?.kind !== 'project' && nameOf(projectId);
    const details = fields.map((field) => describeField(reader, meaning?.record, field, nameOf));
    const line = headline(event, nameOf, tasks.find(({ id }) => id === taskId)?.number);
    return excerpt(
      `${line}${project ? ` in ${project}` : ''}${details.length > 0 ? ` (${details.join('; ')})` : ''}`,
      MAX_LINE,
    );
  });
}
