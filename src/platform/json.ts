import { visit } from 'jsonc-parser';

/** Broken JSON. The message completes a sentence that the text's name begins. */
export class BrokenJson extends Error {}

/** Node's own message often lacks the place, and may quote the text, and so a secret. */
function placeOfFlaw(text: string): string {
  let place = '';
  const onError = (_code: unknown, offset: number, _length: number, line: number, column: number) => {
    place = `; it breaks off at position ${offset} (line ${line + 1}, column ${column + 1})`;
    throw new BrokenJson();
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Stopped at the first flaw, or by nesting too deep to follow.
  }
  return place;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new BrokenJson(`must be valid JSON${placeOfFlaw(text)}`);
  }
}
