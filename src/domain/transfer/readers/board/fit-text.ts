import { MAX_COMMENT } from '../../../../../schema/comment';
import { MAX_NAME } from '../../../../../schema/rules';
import { MAX_DESCRIPTION, MAX_SUBTASKS, MAX_TITLE } from '../../../../../schema/task-inputs';
import type { ImportedComment } from '../../model';
import { counted } from '../values/words';
import type { DraftTask } from './draft';
import type { Problems } from './problems';

// Brings a file's texts within what the commands accept.

/** Limits count characters, of which an emoji is one. */
const startOf = (text: string, max: number) =>
  text.length <= max
    ? text
    : Array.from(text.slice(0, 2 * max))
        .slice(0, max)
        .join('');

/** Fits the texts of one task, and reports what that takes. */
export class TextFitter {
  constructor(
    private readonly where: string,
    private readonly problems: Problems,
  ) {}

  /** Empty if nothing is left of it. */
  name(text: string, what: string, max = MAX_NAME): string {
    return this.cut(this.storable(text).trim(), max, what).trim();
  }

  /** A long title is cut, and goes whole into the description. */
  titleAndDescription(task: DraftTask) {
    const whole = this.storable(task.title);
    const title = whole.length > MAX_TITLE ? this.cut(whole.trim(), MAX_TITLE, 'The title') : whole;
    const notes = title === whole ? task.notes : [{ name: 'Title', text: whole }, ...task.notes];
    const foot = this.cut(
      this.storable(footOf(notes, task.attachments)),
      MAX_DESCRIPTION / 2,
      'The foot of the description',
    );
    const rule = foot && task.description.trim() ? '\n\n---\n\n' : '';
    const room = MAX_DESCRIPTION - foot.length - rule.length;
    const description = this.cut(this.storable(task.description), room, 'The description') + rule + foot;
    return { title, description: description.trim() ? description : null };
  }

  subtasks(subtasks: DraftTask['subtasks']): DraftTask['subtasks'] {
    return this.first(subtasks, MAX_SUBTASKS, 'checklist item').flatMap(({ text, done }) => {
      const fitted = this.cut(this.storable(text), MAX_TITLE, 'A checklist item');
      if (fitted.trim()) return { text: fitted, done };
      this.problems.add(this.where, 'A checklist item has no text, and was left out.');
      return [];
    });
  }

  /** A long comment becomes several. */
  comments(comments: ImportedComment[]): ImportedComment[] {
    const fitted = comments.flatMap(({ text, authorName, createdAt }) => {
      const author = this.name(authorName ?? '', "A comment's author") || null;
      const parts: ImportedComment[] = [];
      for (let rest = this.storable(text).trim(); rest;) {
        const part = startOf(rest, MAX_COMMENT);
        parts.push({ text: part, authorName: author, createdAt });
        rest = rest.slice(part.length).trimStart();
      }
      if (parts.length === 0) this.problems.add(this.where, 'A comment has no text, and was left out.');
      if (parts.length > 1) this.problems.add(this.where, `A long comment was split into ${parts.length}.`);
      return parts;
    });
    const timeOf = ({ createdAt }: ImportedComment) => (createdAt ? Date.parse(createdAt) : Number.MAX_VALUE);
    return fitted.sort((a, b) => timeOf(a) - timeOf(b));
  }

  first<T>(items: T[], max: number, noun: string): T[] {
    if (items.length <= max) return items;
    this.problems.add(this.where, `Of ${counted(items.length, noun)}, only the first ${max} were kept.`);
    return items.slice(0, max);
  }

  private cut(text: string, max: number, what: string): string {
    const start = startOf(text, max);
    if (start.length < text.length)
      this.problems.add(this.where, `${what} was cut to ${counted(max, 'character')}.`);
    return start;
  }

  private storable(text: string): string {
    const storable = text.replaceAll('\0', '').toWellFormed();
    if (storable !== text)
      this.problems.add(this.where, 'A NUL or half of a character was taken out of its text.');
    return storable;
  }
}

const escapeMarkdown = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\[\]*`<]/g, '\\$&');

/** Only a web address becomes a link. */
export function markdownLink(name: string, url: string): string {
  if (!/^(https?:\/\/|mailto:)/i.test(url))
    return escapeMarkdown(name === url ? name : `${name} ${url}`.trim());
  const target = url
    .replace(/[\s<>\\]/g, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${escapeMarkdown(name || url)}](${target})`;
}

const footOf = (notes: DraftTask['notes'], attachments: DraftTask['attachments']) =>
  [
    ...notes.map(({ name, text }) => `- ${escapeMarkdown(name)}: ${text.replaceAll('\n', '\n  ')}`),
    ...attachments.map(({ name, url }) => `- Attachment: ${markdownLink(name, url)}`),
  ].join('\n');
