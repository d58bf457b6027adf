export const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const SUBJECTS: Record<string, string> = { externalId: 'task', idOrNumber: 'task' };

/** What an id, key or token in a path stands for: `taskId` for a task. */
export function subjectOf(parameter: string): string | undefined {
  const name = /^(\w+?)(Id|Key|Token)$/.exec(parameter)?.[1];
  return SUBJECTS[parameter] ?? (name && snakeCase(name).replaceAll('_', ' '));
}
