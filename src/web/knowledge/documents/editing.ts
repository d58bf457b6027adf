import { UnreachableError } from '../../../client';
import { graphql } from '../../../client/graphql';
import { read, write } from '../../api/client';
import { codeOf } from '../../api/failures';
import { keepDraft, readDraft } from '../../ui/drafts';
import { mergeEdits } from './text-edits';

export const TEXTS = graphql(`
  query DocumentText($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      document(id: $id) {
        title
        content
        version
      }
    }
  }
`);

const SAVE = graphql(`
  mutation SaveDocument($guildId: ID!, $id: ID!, $input: DocumentUpdateInput!) {
    documentUpdate(guildId: $guildId, id: $id, input: $input) {
      title
      content
      version
    }
  }
`);

export interface Texts {
  title: string;
  content: string;
}

type Stored = Texts & { version: number };

interface Draft {
  /** What the service had, and `mine` is an edit of. */
  base: Stored;
  mine: Texts;
  /** A save that has had no answer. It is repeated to the letter first, or it would pass for someone else's edit. */
  sent?: Texts;
}

export interface EditingState extends Partial<Draft> {
  /** A newer text that does not merge with `mine`. Nothing is saved until the person has chosen. */
  theirs?: Stored;
  /** Why the last read or save failed. */
  error?: unknown;
}

const SAVE_AFTER_MS = 1200;
/** Each save is a change that webhooks and chat logs hear of, so a typist's saves are this far apart. */
const REST_MS = 15_000;
const RETRY_MS = 4000;

export const draftKey = (id: string) => `document ${id}`;

/** A title that is being retyped, and so is empty, is no change yet. */
const toSave = ({ base, mine }: Draft): Texts => ({
  title: mine.title.trim() || base.title,
  content: mine.content,
});

export function isUnsaved({ base, mine, sent }: EditingState): boolean {
  if (!base || !mine) return false;
  return !!sent || mine.content !== base.content || toSave({ base, mine }).title !== base.title;
}

/** One document's text in this tab. It saves what is typed, and merges what others save into it. */
export class Editing {
  state: EditingState;
  private readonly listeners = new Set<() => void>();
  private timer?: number;
  private isBusy = false;
  private isStale = true;
  private newestVersion = 0;
  private restsUntil = 0;

  constructor(private readonly ref: { guildId: string; id: string }) {
    this.state = readDraft<Draft>(draftKey(ref.id)) ?? {};
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  get isInUse(): boolean {
    return this.listeners.size > 0 || isUnsaved(this.state);
  }

  type(texts: Partial<Texts>): void {
    if (!this.state.mine) return;
    this.set({ mine: { ...this.state.mine, ...texts } });
    // The timer is not put off by more typing, so others see a long paragraph grow.
    this.saveLater();
  }

  /** Without waiting out the rest after the last save. */
  saveNow(): void {
    this.restsUntil = 0;
    this.stopTimer();
    void this.sync();
  }

  /** Says that the service has this version. */
  notice(version: number): void {
    this.newestVersion = version;
    void this.sync();
  }

  /** Goes on from the newer text, with `mine` as the edit of it. */
  settle(mine: Texts): void {
    this.set({ base: this.state.theirs, mine, theirs: undefined });
    this.saveNow();
  }

  discard(): void {
    const base = this.state.theirs ?? this.state.base;
    this.set({ base, mine: base, sent: undefined, theirs: undefined, error: undefined });
  }

  /** Reads and saves until both sides are level, or until a person, the network or a rest is needed. */
  async sync(): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.stopTimer();
    try {
      await this.send();
      do {
        await this.pull();
        const { base, mine, theirs } = this.state;
        if (base && mine && !theirs && isUnsaved(this.state) && performance.now() >= this.restsUntil) {
          this.restsUntil = performance.now() + REST_MS;
          this.set({ sent: toSave({ base, mine }) });
        }
        await this.send();
      } while (this.isBehind);
      this.set({ error: undefined });
      if (isUnsaved(this.state) && !this.state.theirs) this.saveLater();
    } catch (error) {
      this.set({ error });
      this.stopTimer();
      if (error instanceof UnreachableError && this.isInUse)
        this.syncIn(Math.max(RETRY_MS, error.retryAfterMs));
    } finally {
      this.isBusy = false;
    }
  }

  private get isBehind(): boolean {
    const { base, theirs } = this.state;
    return this.isStale || this.newestVersion > ((theirs ?? base)?.version ?? 0);
  }

  private saveLater(): void {
    this.syncIn(Math.max(SAVE_AFTER_MS, this.restsUntil - performance.now()));
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private syncIn(ms: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.sync();
    }, ms);
  }

  private async pull(): Promise<void> {
    if (!this.isBehind) return this.state.theirs && this.absorb(this.state.theirs);
    const wanted = this.newestVersion;
    const stored = (await read(TEXTS, this.ref)).guild?.document;
    if (!stored) throw new Error('This document was deleted, or you may no longer see it.');
    this.isStale = false;
    // After a backup is restored, versions start lower.
    if (this.newestVersion === wanted) this.newestVersion = stored.version;
    this.absorb(stored);
  }

  private async send(): Promise<void> {
    const { base, sent } = this.state;
    if (!base || !sent) return;
    const content = sent.content === base.content ? undefined : sent.content;
    try {
      const saved = await write(SAVE, {
        ...this.ref,
        input: { title: sent.title, content, expectedVersion: base.version },
      });
      this.set({ base: { ...base, ...sent }, sent: undefined });
      this.absorb(saved.documentUpdate);
    } catch (error) {
      this.restsUntil = 0;
      if (error instanceof UnreachableError) throw error;
      this.set({ sent: undefined });
      // The second code means that another tab has sent this draft.
      if (!['VERSION_CONFLICT', 'IDEMPOTENCY_KEY_REUSED'].includes(codeOf(error) ?? '')) throw error;
      this.isStale = true;
    }
  }

  private absorb(stored: Stored): void {
    // The editor knows one kind of line end.
    const theirs = { ...stored, content: stored.content.replace(/\r\n?/g, '\n') };
    const { base = theirs, mine = theirs } = this.state;
    const title =
      theirs.title === base.title
        ? mine.title
        : mergeEdits(base.title, toSave({ base, mine }).title, theirs.title);
    const content = mergeEdits(base.content, mine.content, theirs.content);
    if (title === undefined || content === undefined) this.set({ theirs });
    else this.set({ base: theirs, mine: { title, content }, theirs: undefined });
  }

  private set(changes: EditingState): void {
    const wasUnsaved = isUnsaved(this.state);
    this.state = { ...this.state, ...changes };
    const { base, mine, sent } = this.state;
    // A tab that only reads leaves another tab's draft alone.
    if (isUnsaved(this.state)) keepDraft(draftKey(this.ref.id), { base, mine, sent });
    else if (wasUnsaved) keepDraft(draftKey(this.ref.id), undefined);
    for (const listener of this.listeners) listener();
  }
}
