import type { Instant } from '../../../../entities/columns';
import type { Import } from '../../../../entities/import';
import { AppError } from '../../../platform/errors';
import type { GuildTransaction } from '../../kernel/guild-transaction';
import { Lookups } from '../../work/tasks/lookups';
import type { ImportProblem } from '../model';
import type { WrittenKind } from '../plan/steps';
import { ARCHIVE_FORMAT } from '../records';
import { importedAuthor } from './authors';
import { type Link, Links } from './links';
import { keepNames } from './writer.sql';

export type Fields = Record<string, unknown>;

/** Something that a step has done, with what it takes to undo it. */
export type Effect =
  | { did: 'make'; kind: WrittenKind; id: string; linkId?: string }
  /** `after` holds hashes of the fields as they were left. */
  | { did: 'edit'; kind: WrittenKind; id: string; before: Fields; after: Fields }
  /** The link as it was. */
  | { did: 'link'; link: Link }
  | { did: 'comment'; taskId: string; addedIds: string[]; formerTexts: Record<string, string> };

export type ImportHead = Pick<Import, 'id' | 'format' | 'projectId'>;

/** One transaction of an import or of its undoing, and what has come of it so far. */
export class Step {
  readonly links: Links;
  readonly lookups: Lookups;
  readonly effects: Effect[] = [];
  readonly problems: ImportProblem[] = [];
  readonly tally = { processed: 0, tasksCreated: 0, tasksUpdated: 0 };
  private readonly authors = new Map<string, string>();

  constructor(
    readonly tx: GuildTransaction,
    readonly of: ImportHead,
  ) {
    this.links = new Links(tx, of);
    this.lookups = new Lookups(tx);
  }

  get isArchive(): boolean {
    return this.of.format === ARCHIVE_FORMAT;
  }

  report({ where }: { where: string }, message: string): void {
    this.problems.push({ where, message });
  }

  /** Runs a rule. Its refusal is a problem in the report, and not the end of the import. */
  async attempt<T>(
    subject: { where: string },
    outcome: string,
    rule: () => Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await this.tx.attempt(rule);
    } catch (error) {
      if (!(error instanceof AppError) || error.status >= 429) throw error;
      this.report(subject, `${outcome}: ${error.message}`);
      return undefined;
    }
  }

  authorId(name: string | null | undefined): string {
    const author = importedAuthor(name);
    this.authors.set(author.id, author.name);
    return author.id;
  }

  /** Who made a record and when, as its source has it. Where that does not say, the importer has, just now. */
  pastOf(part: { creatorName?: string | null; createdAt?: Instant | null; updatedAt?: Instant | null }) {
    const createdAt = part.createdAt ?? part.updatedAt ?? this.tx.now;
    const creatorId = part.creatorName ? this.authorId(part.creatorName) : this.tx.userId;
    return { creatorId, createdAt, updatedAt: part.updatedAt ?? createdAt };
  }

  async finish(): Promise<void> {
    const { sql, guildId } = this.tx;
    await this.links.save();
    if (this.authors.size > 0)
      await keepNames(sql, guildId, [...this.authors.keys()], [...this.authors.values()]);
  }
}
