import type { Parameters } from '../../platform/database/statement';

/** A condition on `tasks t`: its text or description holds the words. */
export function taskMatches(text: string, values: Parameters): string {
  return `strpos(lower(concat_ws(' ', t.text, t.description)), lower(${values.add(text)})) > 0`;
}
