import type { ImportProblem } from '../../model';
import { counted } from '../values/words';

const MAX_LISTED = 1000;

/** Collects a file's problems. Those of the whole file come first, and those of single tasks never crowd them out. */
export class Problems {
  private readonly ofFile = new Set<string>();
  private readonly ofTasks: ImportProblem[] = [];
  private unlisted = 0;

  add(where: string, message: string): void {
    if (this.ofTasks.length < MAX_LISTED) this.ofTasks.push({ where, message });
    else this.unlisted++;
  }

  /** Listed once, however often it is found. */
  addForFile(message: string): void {
    this.ofFile.add(message);
  }

  list(): ImportProblem[] {
    const more = `There are ${counted(this.unlisted, 'more problem')} than can be listed.`;
    return [
      ...Array.from(this.ofFile, (message) => ({ where: 'file', message })),
      ...this.ofTasks,
      ...(this.unlisted ? [{ where: 'file', message: more }] : []),
    ];
  }
}
