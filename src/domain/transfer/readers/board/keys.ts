import { createHash } from 'node:crypto';
import { quote } from '../values/words';
import type { DraftTask } from './draft';
import type { Problems } from './problems';

export type KeyedTask = DraftTask & { key: string };

const isUsableKey = (key: string) => /^\P{C}{1,200}$/u.test(key);

/**
 * Gives each task a key of its own, and leaves out those without a title and those that come twice. A task without a
 * key is known by its title and by how many before it have that title, which adding or moving other rows does not change.
 */
export function withKeys(drafts: DraftTask[], problems: Problems): KeyedTask[] {
  const tasks = new Map<string, KeyedTask>();
  const timesSeen = new Map<string, number>();
  const keyFromTitle = (title: string) => {
    const hash = createHash('sha256').update(title.normalize()).digest('hex').slice(0, 16);
    let times = (timesSeen.get(hash) ?? 0) + 1;
    while (tasks.has(`${hash}-${times}`)) times++;
    timesSeen.set(hash, times);
    return `${hash}-${times}`;
  };

  for (const draft of drafts) {
    const { key, where, title } = draft;
    const twin = key === null ? undefined : tasks.get(key);
    if (!/[^\s\0]/.test(title)) problems.add(where, 'It has no title, and was left out.');
    else if (twin?.title === title) problems.add(where, `It repeats ${twin.where}, and was left out.`);
    else if (key && !twin && isUsableKey(key)) tasks.set(key, Object.assign(draft, { key }));
    else {
      const flaw = twin ? `is also that of ${twin.where}` : 'is too long or has control characters';
      if (key) problems.add(where, `Its key ${quote(key)} ${flaw}, so it was imported without one.`);
      const made = keyFromTitle(title);
      tasks.set(made, Object.assign(draft, { key: made, externalId: null }));
    }
  }
  return [...tasks.values()];
}
