import { v4 as uuid } from 'uuid';
import { attemptOf, editsText, readRecord } from './attempts';
import type { Copy } from './copy';
import { RefusedError } from './errors';
import type { Follower } from './follower';
import { documentAfter, taskAfter } from './optimistic';
import { type Courier, Outbox } from './outbox';
import type { Reader } from './reader';
import type { Document, Task } from './records';
import { request } from './request';
import type { Signals } from './signals';
import { StoredWrites, type WriteStorage } from './stored-writes';
import type { Intent, Write } from './writes';

export interface WriteOptions {
  /** Keeps unsaved writes across a reload. The next client of the same member and guild sends them. */
  storage?: WriteStorage;
  /** Hears of every refused write, also of those that were found in the storage, for which no promise waits. */
  onRefused?: (write: Write, error: RefusedError) => void;
}

/** The service forgets an idempotency key after a day. */
const KEY_LIFE_MS = 23 * 3_600_000;

const RIGHTS_GONE = ['MISSING_PERMISSION', 'NOT_A_MEMBER'];

const outcomeUnknown = () =>
  new RefusedError({
    message: 'This was sent long ago and never answered. See whether it was saved before you send it again.',
    extensions: { code: 'OUTCOME_UNKNOWN' },
  });

type Answer = Task | Document | null;

const isTask = (record: Task | Document): record is Task => 'number' in record;
const isDocument = (record: Task | Document): record is Document => !isTask(record);

/** Carries writes to the service, and shows each in the copy until the stream has brought it. */
export class Writer implements Courier {
  readonly outbox: Outbox;
  /** The highest number that a task is known to have. */
  lastNumber = 0;
  /** What records were saved as, while the stream is behind; `null` for one that was deleted. */
  private readonly answers = new Map<string, { record: Answer }>();
  /** Drafts whose tasks have come by the stream before the answer, and those tasks' ids. */
  private readonly overtaken = new Map<string, string>();
  private isCatchingUp = false;

  constructor(
    private readonly copy: Copy,
    private readonly parts: { reader: Reader; follower: Follower; signals: Signals },
    private readonly options: WriteOptions,
    private readonly onEnd: (reason: RefusedError) => void,
  ) {
    const { tasks, documents } = copy.tables;
    this.outbox = new Outbox(
      this,
      new StoredWrites(options.storage, copy.guild.id, copy.guild.me.id),
      parts.signals,
    );
    tasks.expect = (id, stored) =>
      this.overtaken.has(id)
        ? undefined
        : this.outbox
            .writesTo(id)
            .reduce((task, write) => taskAfter(task, write, copy), this.newest(id, stored, isTask));
    documents.expect = (id, stored) =>
      this.outbox.writesTo(id).reduce(documentAfter, this.newest(id, stored, isDocument));
    tasks.onArrival = (task) => this.noteArrival(task);
    this.outbox.restore();
    for (const task of tasks.stored.values()) this.noteArrival(task);
  }

  write(recordId: string | undefined, intent: Intent): Promise<unknown> {
    const id = uuid();
    // A copy, so that the caller's later changes to the input cannot reach a repeat.
    const write = JSON.parse(JSON.stringify({ ...intent, id, recordId: recordId ?? `draft-${id}` })) as Write;
    return this.outbox.add(write);
  }

  async send(write: Write, keep: () => void): Promise<unknown> {
    const { reader, signals } = this.parts;
    if (write.attempt && Date.now() - write.attempt.sentAt > KEY_LIFE_MS)
      throw Object.assign(outcomeUnknown(), { mayBeSaved: true });
    const unanswered = write.attempt;
    let known = this.newest(write.recordId, this.copy.tables.tasks.stored.get(write.recordId), isTask);
    for (; ; write.attempt = known = undefined) {
      try {
        if (!write.attempt) {
          write.attempt = await attemptOf(write, reader, known);
          keep();
        }
        const { query, variables, key } = write.attempt;
        return await request(reader.endpoint, query, variables, {
          idempotencyKey: key,
          signal: signals.ended,
        });
      } catch (error) {
        if (!(error instanceof RefusedError)) throw error;
        // A repeat of a write that was carried out is refused too, if the right to it has gone since.
        const isRepeat = !!unanswered && write.attempt === unanswered;
        error.mayBeSaved = error.code === 'INTERNAL_ERROR' || (isRepeat && RIGHTS_GONE.includes(error.code));
        // The write stays in the storage, for when its member has signed in again.
        if (error.code === 'UNAUTHENTICATED') this.onEnd(error);
        // Another tab has saved it, against another version.
        if (error.code === 'IDEMPOTENCY_KEY_REUSED' && editsText(write))
          return { saved: await readRecord(reader, write) };
        if (!(error.code === 'VERSION_CONFLICT' && write.attempt && editsText(write))) throw error;
      }
    }
  }

  onSaved({ kind, recordId }: Write, data: unknown): void {
    if (kind === 'mutate' || kind === 'addComment') return;
    const { saved } = data as { saved: Task | (Document & { content?: string }) | string };
    const record = typeof saved === 'string' ? null : { ...saved };
    if (record && 'content' in record) delete record.content;
    this.answers.set(record?.id ?? recordId, { record });
    this.overtaken.delete(recordId);
    if (kind === 'createTask' && record) this.outbox.rename(recordId, record.id);
    else this.onListChange(recordId);
    void this.dropAnswers();
  }

  onRefused(write: Write, error: RefusedError): void {
    this.overtaken.delete(write.recordId);
    queueMicrotask(() => this.options.onRefused?.(write, error));
  }

  onListChange(recordId: string): void {
    this.copy.tables.tasks.show(recordId);
    this.copy.tables.documents.show(recordId);
  }

  arrivedAs(draftId: string): string | undefined {
    return this.overtaken.get(draftId);
  }

  private newest<Row extends Task | Document>(
    id: string,
    stored: Row | undefined,
    isOfKind: (record: Task | Document) => record is Row,
  ): Row | undefined {
    const answer = this.answers.get(id);
    if (!answer || (stored && stored.version > (answer.record?.version ?? Infinity))) return stored;
    return answer.record && isOfKind(answer.record) ? answer.record : undefined;
  }

  /** An answer is never stored in the copy: it may be older than what the stream has brought, or be a repeat's. */
  private async dropAnswers(): Promise<void> {
    if (this.isCatchingUp) return;
    this.isCatchingUp = true;
    while (this.answers.size > 0 && !this.parts.signals.ended.aborted) {
      const answered = [...this.answers];
      await this.parts.follower.catchUp().catch(() => undefined);
      for (const [id, answer] of answered) {
        if (this.answers.get(id) === answer) this.answers.delete(id);
        this.onListChange(id);
      }
      this.parts.signals.publish();
    }
    this.isCatchingUp = false;
  }

  /** A new task whose answer is lost or slow would otherwise show twice. */
  private noteArrival(task: Task): void {
    this.lastNumber = Math.max(this.lastNumber, task.number);
    if (task.creatorId !== this.copy.guild.me.id || this.answers.has(task.id)) return;
    const draft = this.outbox.unsaved.find(
      ({ write }) =>
        write.kind === 'createTask' &&
        write.attempt &&
        write.input.text === task.text &&
        write.afterNumber < task.number &&
        !this.overtaken.has(write.recordId),
    );
    if (!draft) return;
    this.overtaken.set(draft.write.recordId, task.id);
    this.onListChange(draft.write.recordId);
  }
}
