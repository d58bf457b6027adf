export const paragraphs = (...texts: string[]) => `${texts.join('\n\n')}\n`;

/** Users' text on one line of at most `max` UTF-16 units, so that it cannot pass for a line of ours. */
export function excerpt(text: string, max = 200): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length <= max ? line : `${line.slice(0, max - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** Normalising sorts a run of accents in quadratic time, and no script has this many in a row. */
const PILED_ACCENTS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;

/** One spelling of what looks alike, for comparing texts of any length. */
export const normalized = (text: string) => text.replace(PILED_ACCENTS, '$1').normalize('NFKC');

/** Without letter case and spacing. Going through upper case also equates `ß` with `ss` and the two sigmas. */
export const folded = (text: string) =>
  normalized(text.trim()).toUpperCase().toLowerCase().replaceAll('ς', 'σ').replace(/\s+/g, ' ');
