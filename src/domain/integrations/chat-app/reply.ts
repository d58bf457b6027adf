import type { Task } from '../../../../entities/task';
import { AppError } from '../../../platform/errors';
import { guildPageUrl } from '../../../platform/page-urls';
import type { Brief } from '../../kernel/long-text';
import type { Reader } from '../../kernel/reader';
import type { Services } from '../../kernel/services';
import { formatTime, timeStyleOf } from '../../text/format-time';

export interface Line {
  text: string;
  url?: string;
}

/** A task at a glance. */
export interface Card extends Required<Line> {
  description?: string;
  facts: [name: string, value: string][];
}

/** What a command answers, in plain text. Each platform lays it out, escapes it, and decides who is shown it. */
export interface Reply {
  /** A sentence, or a list of which `more` lines were left out. */
  lines: Line[];
  more?: number;
  /** The one task that it is about. */
  task?: Brief<Task>;
  card?: Card;
  /** The projects whose tasks it names. */
  projectIds: string[];
  /** For the caller's eyes only, whoever else is there. */
  confidential?: boolean;
}

export const aside = (text: string): Reply => ({ lines: [{ text }], projectIds: [], confidential: true });

/** A refusal is a reply like any other, for the caller alone. */
export function refusalAside(error: unknown): Reply {
  if (error instanceof AppError) return aside(error.message);
  throw error;
}

/** For a fault of ours, while someone waits for an answer. */
export function apologyFor({ log }: Services, err: unknown): string {
  log.error({ err }, 'a chat command failed');
  return 'Something went wrong on our side. Try again shortly.';
}

export const andMore = (count: number) => `…and ${count} more.`;

const MAX_TITLE = 150;

export function oneLine(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > MAX_TITLE ? `${line.slice(0, MAX_TITLE).replace(/\p{Surrogate}$/u, '')}…` : line;
}

export const labelOf = ({ number, text }: Brief<Task>) => `#${number} ${oneLine(text)}`;

export const timeFor = ({ guild, member }: Reader, time: string) =>
  formatTime(time, timeStyleOf(guild, member));

export const pageUrl = ({ services, guildId }: Reader, page: string) =>
  guildPageUrl(services.urls, guildId, page);

/** Whether `@everyone` may see the project's tasks, and so every member. */
export const isOpenToAll = ({ directory, member }: Reader, projectId: string) =>
  directory.accessOf({ ...member, id: '', roleIds: [], teamIds: [] }).can('VIEW_TASKS', projectId);
