import { MAX_IDS } from '../../../../../schema/rules';
import { MAX_LEVELS } from '../../../../../schema/task-inputs';
import { identityOf, quote } from '../values/words';
import type { KeyedTask } from './keys';
import type { Problems } from './problems';

export interface Links {
  parents: Map<KeyedTask, KeyedTask>;
  blockers: Map<KeyedTask, Set<KeyedTask>>;
}

/** A spreadsheet writes 10002 as `1.0002E+04`. With fewer digits it may have been rounded, and names nothing for sure. */
function withoutExponent(key: string): string {
  const [, first = '', rest = '', exponent] = /^([1-9])[.,](\d{1,20})e\+?(\d{1,2})$/.exec(key) ?? [];
  const isWhole = rest.length >= Number(exponent) && /^0*$/.test(rest.slice(Number(exponent)));
  return isWhole ? first + rest.slice(0, Number(exponent)) : key;
}

/** A spreadsheet may have grouped the digits of an id, in one column and not in the other. `#12` is `12`. */
const keyIdentity = (key: string) =>
  withoutExponent(identityOf(key)).replace(/^#?\d{1,3}(?:([., ])\d{3}(?:\1\d{3})*|\d*)$/, (id) =>
    id.replace(/\D/g, ''),
  );

/** Finds the task that a link names, by key or else by title. */
class TaskFinder {
  private readonly byKey = new Map<string, KeyedTask | undefined>();
  private readonly byTitle = new Map<string, KeyedTask[]>();
  private readonly passed = new Map<string, KeyedTask>();

  constructor(
    tasks: KeyedTask[],
    private readonly problems: Problems,
  ) {
    // An alias that several tasks share, as rounded ids do, names none of them.
    for (const task of tasks)
      for (const alias of new Set(task.aliases.map(keyIdentity)))
        this.byKey.set(alias, this.byKey.has(alias) ? undefined : task);
    for (const task of tasks) {
      this.byKey.set(keyIdentity(task.key), task);
      const title = identityOf(task.title);
      if (!this.byTitle.get(title)?.push(task)) this.byTitle.set(title, [task]);
    }
  }

  /** To be called for each task in turn, once its links are found. */
  pass(task: KeyedTask): void {
    this.passed.set(identityOf(task.title), task);
  }

  /** Titles repeat. Exports put a subtask below its parent, so the nearest above is meant. */
  find(name: string, from: KeyedTask): KeyedTask | undefined {
    const identity = identityOf(name);
    const keyed = this.byKey.get(keyIdentity(name));
    if (keyed) return keyed;
    const namesakes = (this.byTitle.get(identity) ?? []).slice(0, 3).filter((task) => task !== from);
    const found = this.passed.get(identity) ?? namesakes[0];
    if (found && namesakes.length > 1)
      this.problems.add(
        from.where,
        `Several tasks are called ${quote(name)}. It was linked to ${found.where}.`,
      );
    return found;
  }

  /** A title may hold commas, so a name is taken for a list only if no task has it. */
  findAll(names: string[], from: KeyedTask, what: string): KeyedTask[] {
    return names.flatMap((name) => {
      const parts = name.split(/[,;\n]/).filter((part) => part.trim());
      const found = this.find(name, from) ?? (parts.length > 1 && this.findAll(parts, from, what));
      if (!found) this.reportMissing(name, from, what);
      return found || [];
    });
  }

  reportMissing(name: string, from: KeyedTask, what: string): void {
    this.problems.add(
      from.where,
      `${what} ${quote(name.trim())} is not in the file, so that link was left out.`,
    );
  }
}

function limitNesting(parents: Links['parents'], problems: Problems): void {
  const levels = new Map<KeyedTask, number>();
  const detach = (task: KeyedTask, cause: string) => {
    parents.delete(task);
    problems.add(task.where, `Its parent was left out, since ${cause}.`);
  };
  for (const start of parents.keys()) {
    const chain = new Set<KeyedTask>();
    for (let task: KeyedTask | undefined = start; task && !levels.has(task); task = parents.get(task)) {
      const parent = parents.get(task);
      chain.add(task);
      if (parent && chain.has(parent)) detach(task, 'it would be part of itself');
    }
    for (const task of [...chain].reverse()) {
      const parent = parents.get(task);
      const level = ((parent && levels.get(parent)) ?? 0) + 1;
      if (level > MAX_LEVELS) detach(task, `tasks nest at most ${MAX_LEVELS} deep`);
      levels.set(task, level > MAX_LEVELS ? 1 : level);
    }
  }
}

/** A search in depth, with its own stack, since a chain may be as long as the file. */
function breakCycles(blockers: Links['blockers'], problems: Problems): void {
  const states = new Map<KeyedTask, 'on the path' | 'finished'>();
  const path: { task: KeyedTask; next?: Iterator<KeyedTask, undefined> }[] = [];
  const enter = (task: KeyedTask) => {
    if (states.has(task)) return;
    states.set(task, 'on the path');
    path.push({ task, next: blockers.get(task)?.values() });
  };
  for (const start of blockers.keys()) {
    enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const blocker = top.next?.next().value;
      if (!blocker) {
        states.set(top.task, 'finished');
        path.pop();
      } else if (states.get(blocker) === 'on the path') {
        blockers.get(top.task)?.delete(blocker);
        problems.add(
          top.task.where,
          `It cannot wait for ${blocker.where}, since it would then wait for itself.`,
        );
      } else enter(blocker);
    }
  }
}

/** Finds each task's parent and blockers, whichever end the file states them at, and drops those that cannot be. */
export function resolveLinks(tasks: KeyedTask[], problems: Problems): Links {
  const finder = new TaskFinder(tasks, problems);
  const { parents, blockers }: Links = { parents: new Map(), blockers: new Map() };
  const block = (task: KeyedTask, by: KeyedTask) => {
    const known = blockers.get(task) ?? new Set();
    if (known.size < MAX_IDS || known.has(by)) blockers.set(task, known.add(by));
    else problems.add(task.where, `It cannot wait for ${by.where}, since it waits for ${MAX_IDS} already.`);
  };

  for (const task of tasks) {
    const [parent] = task.parent.flatMap((name) => finder.find(name, task) ?? []);
    if (parent) parents.set(task, parent);
    else if (task.parent[0]) finder.reportMissing(task.parent[0], task, 'Its parent');
    for (const child of finder.findAll(task.children, task, 'Its child')) parents.set(child, task);
    for (const blocker of finder.findAll(task.blockedBy, task, 'Its blocker')) block(task, blocker);
    for (const blocked of finder.findAll(task.blocks, task, 'The blocked task')) block(blocked, task);
    finder.pass(task);
  }
  limitNesting(parents, problems);
  breakCycles(blockers, problems);
  return { parents, blockers };
}
