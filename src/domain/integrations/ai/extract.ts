import { clip } from './prompts';

const MAX_SENTENCES = 5;
const MAX_SENTENCE_BYTES = 600;
/** Of a thread longer than this, every comment gives an equal share from its start. */
const MAX_READ_BYTES = 200_000;

const sentences = new Intl.Segmenter(undefined, { granularity: 'sentence' });

/** Words of four letters or more, which leaves most particles out; in scripts without spaces, pairs of characters. */
const TERM = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]{2}|[\p{L}\p{N}\p{M}]{4,}/gu;

function sentencesOf(text: string): string[] {
  return Array.from(sentences.segment(text), ({ segment }) => segment.trim()).filter(Boolean);
}

/**
 * A few of the comments' own sentences, in their order: those whose words the thread uses most. Words that a chosen
 * sentence has covered count for little afterwards, so that the choice does not repeat itself (SumBasic).
 */
export function extractOf(comments: string[]): string {
  const share = Math.floor(MAX_READ_BYTES / comments.length);
  const texts = new Set(comments.flatMap((text) => sentencesOf(clip(text, share))));
  const candidates = Array.from(texts, (text) => ({
    text,
    terms: [...new Set(text.toLowerCase().match(TERM))],
  }));
  const weights = new Map<string, number>();
  for (const term of candidates.flatMap(({ terms }) => terms))
    weights.set(term, (weights.get(term) ?? 0) + 1);
  const scoreOf = (terms: string[]) =>
    terms.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0) / Math.sqrt(terms.length + 1);

  const left = new Set(candidates);
  while (left.size > Math.max(0, candidates.length - MAX_SENTENCES)) {
    // Of equals the later wins, since it knows more of how things stand.
    const { candidate } = Array.from(left, (candidate) => ({
      candidate,
      score: scoreOf(candidate.terms),
    })).reduce((best, next) => (next.score >= best.score ? next : best));
    left.delete(candidate);
    for (const term of candidate.terms) weights.set(term, 0.1);
  }
  return candidates
    .flatMap((candidate) => (left.has(candidate) ? [] : clip(candidate.text, MAX_SENTENCE_BYTES)))
    .join('\n');
}
