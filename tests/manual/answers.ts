const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const patternOf = (shown) => shown.split('…').map(escaped).join('.+');

/** What the manual shows, as Jest's matchers: `…` stands for any text, and an object may have more fields. */
export function like(shown) {
  if (typeof shown === 'string') return expect.stringMatching(`^${patternOf(shown)}$`);
  if (Array.isArray(shown)) return shown.map(like);
  if (typeof shown !== 'object' || shown === null) return shown;
  return expect.objectContaining(
    Object.fromEntries(Object.entries(shown).map(([key, value]) => [key, like(value)])),
  );
}

export const isAnswer = ({ language }) => language === 'json' || language === 'text';

/** A `text` block is all that was printed, and a `json` block is one of the values that were. */
export function expectAnswer(printed, { language, text }) {
  if (language === 'text') return expect(printed.trim()).toEqual(like(text.trim()));
  // Neither the API nor jq begins a line with a bracket, except to begin a value.
  const values = printed.split(/\n(?=[{[])/).map((value) => JSON.parse(value));
  expect(values).toContainEqual(like(JSON.parse(text)));
}
