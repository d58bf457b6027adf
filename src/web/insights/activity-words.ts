import { graphql, type ResultOf } from '../../client/graphql';
import { describeEntry, type Naming } from '../board/panel/history-words';
import { importHref, placeHref, projectHref, taskHref } from '../shell/addresses';

export const ENTRY = graphql(`
  fragment ActivityEntry on Change {
    cursor
    type
    entityType
    action
    entityId
    projectId
    title
    at
    actorId
    actorName
    appName
    fields {
      field
      from
      to
      fromLabel
      toLabel
      withheld
    }
    task {
      number
    }
    node {
      __typename
    }
  }
`);

export type Entry = ResultOf<typeof ENTRY>;

/** What follows the actor's name: the thing's name stands between `before` and `after`. */
interface Sentence {
  before: string;
  subject?: string;
  href?: string;
  after?: string;
}

function aboutTask(entry: Entry, naming: Naming): Sentence {
  const { type, task, title, fields } = entry;
  const subject = [task && `#${task.number}`, title].filter(Boolean).join(' ');
  const named = subject
    ? { subject, href: task ? taskHref(naming.workspace.guild.id, task.number) : undefined }
    : { subject: 'a task' };
  if (type === 'task.created' || type === 'task.deleted') return { before: entry.action, ...named };
  // A card that changes its place in a column changes no field.
  if (type === 'task.updated' && fields.length === 0)
    return { before: 'moved', ...named, after: ' within its column' };
  if (entry.entityType === 'attachment') {
    const name =
      fields.flatMap(({ field, to }) => (field === 'name' && typeof to === 'string' ? to : []))[0] ??
      'a file';
    return { before: entry.action === 'created' ? `attached ${name} to` : `removed ${name} from`, ...named };
  }
  // A task's own history says “it”, where here the task has to be named.
  const words = describeEntry(entry, naming);
  const [, verb, after] = /^(moved|restored) it(.*)$/s.exec(words) ?? [];
  return verb ? { before: verb, ...named, after } : { before: `${words} on`, ...named };
}

function hrefOf({ entityType, entityId, node }: Entry, guildId: string): string | undefined {
  if (!node) return undefined;
  if (entityType === 'project') return projectHref(guildId, entityId);
  if (entityType === 'import') return importHref(guildId, entityId);
  if (['document', 'topic', 'ticket'].includes(entityType))
    return placeHref(guildId, `${entityType}s`, entityId);
  return entityType === 'milestone' ? placeHref(guildId, 'milestones') : undefined;
}

function verbOf({ type, action, fields }: Entry): string {
  const changed = (...names: string[]) => fields.find(({ field }) => names.includes(field));
  const [bin, published] = [changed('inBin', 'deleteAt'), changed('isPublic')];
  if (type === 'file.created') return 'uploaded';
  if (action !== 'updated') return action === 'undone' ? 'undid' : action;
  if (bin) return bin.to ? 'binned' : 'restored';
  if (published) return published.to ? 'published' : 'unpublished';
  return fields.length === 1 && changed('name', 'title') ? 'renamed' : 'edited';
}

/** The same for what one person's autosaves of one document have in common, and none for any other change. */
export function autosaveKeyOf(entry: Entry): string | undefined {
  const verb = entry.type === 'document.updated' && verbOf(entry);
  return verb === 'edited' || verb === 'renamed' ? `${entry.actorId} ${verb} ${entry.entityId}` : undefined;
}

export function sentenceOf(entry: Entry, naming: Naming): Sentence {
  const { type, entityType, entityId, actorId, title } = entry;
  if (['task', 'comment', 'attachment'].includes(entityType)) return aboutTask(entry, naming);
  if (entityType === 'member') {
    const hasCome = type === 'member.created';
    if (actorId === entityId) return { before: hasCome ? 'joined the workspace' : 'left the workspace' };
    const subject = title ?? naming.names.get(entityId) ?? 'a member';
    return {
      before: hasCome ? 'added' : 'removed',
      subject,
      after: hasCome ? ' to the workspace' : ' from the workspace',
    };
  }
  const href = hrefOf(entry, naming.workspace.guild.id);
  return title
    ? { before: `${verbOf(entry)} the ${entityType}`, subject: title, href }
    : { before: verbOf(entry), subject: `${/^[ei]/.test(entityType) ? 'an' : 'a'} ${entityType}`, href };
}
