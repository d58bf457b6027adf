export const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** What an id, key or token in a path stands for: `taskId` for a task. */
export function subjectOf(parameter: string): string | undefined {
  const name = /^(\w+?)(Id|Key|Token)$/.exec(parameter)?.[1];
  return name && snakeCase(name).replaceAll('_', ' ');
}
