/** What the stream could not say in full, and so has to be read. */
export class Stale {
  everything = false;
  /** The guild's settings, the member's own, and the projects. */
  workspace = false;
  /** Topics and documents. */
  knowledge = false;
  /** Projects whose tasks are all to be read. */
  readonly boards = new Set<string>();
  readonly taskIds = new Set<string>();
  /** Tasks that may have come into sight, and with them other tasks' links to them. */
  readonly movedIds = new Set<string>();
  isRead = false;

  get isEmpty(): boolean {
    const named = this.boards.size + this.taskIds.size + this.movedIds.size;
    return !this.everything && !this.workspace && !this.knowledge && named === 0;
  }
}
