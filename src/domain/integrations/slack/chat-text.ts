const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

function spell(_: string, target: string, label?: string): string {
  if (/^[@#]/.test(target)) return label ? target.charAt(0) + label.replace(/^[@#]/, '') : target;
  if (target.startsWith('!')) return label ?? `@${target.slice(1)}`;
  // The platform links whatever looks like an address, and the label is then what was typed.
  return !label ? target : target.endsWith(label) ? label : `${label} (${target})`;
}

/** What the person typed, without the platform's markup for mentions and links, and without its escapes. */
export const plainText = (text: string) =>
  text
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, spell)
    .replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);

/** The first word, and all that follows it. */
export function firstWord(text: string): [word: string, rest: string] {
  const trimmed = text.trim();
  const [word = ''] = trimmed.split(/\s/, 1);
  return [word, trimmed.slice(word.length).trim()];
}

export const mentionedUserId = (text: string) => /^<@([\w-]+)(?:\|[^<>]*)?>$/.exec(text)?.[1];

/**
 * What follows the bot's name, or nothing if a message only speaks of the bot. If the platform has not said who the
 * bot is, it is taken to be the first who is named.
 */
export function commandIn(text: string, botId: string | undefined): string | undefined {
  for (const { 0: markup, 1: userId, index } of text.matchAll(/<@([\w-]+)(?:\|[^<>]*)?>[:,]?/g)) {
    if (botId && userId !== botId) continue;
    const [before, after] = [text.slice(0, index), text.slice(index + markup.length)];
    return before.trim() && !/\w/.test(after) ? undefined : after;
  }
  return undefined;
}
