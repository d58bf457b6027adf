import { diffIndices } from 'node-diff3';

/** The base's lines from `start` up to `end` become `lines`. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

const linesOf = (text: string) => text.split(/\r?\n/);

function editsOf(base: string[], edited: string[]): Edit[] {
  // The library's time grows with the square of the lines that repeat, such as empty ones, so it is spared the ends.
  const most = Math.min(base.length, edited.length);
  let [head, tail] = [0, 0];
  while (head < most && base[head] === edited[head]) head++;
  while (head + tail < most && base.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  const middleOf = (lines: string[]) => lines.slice(head, lines.length - tail);

  return diffIndices(middleOf(base), middleOf(edited)).flatMap(({ buffer1, buffer2Content: lines }) => {
    const [start, length] = [head + buffer1[0], buffer1[1]];
    if (length !== lines.length) return { start, end: start + length, lines };
    return lines.map((line, index) => ({ start: start + index, end: start + index + 1, lines: [line] }));
  });
}

/**
 * Both people's edits of one text, or `undefined` if they changed the same lines. Unlike diff3's own merge, it takes
 * edits to lines that are next to each other, and keeps what both have added at one place.
 */
export function mergeText(base: string, mine: string, theirs: string): string | undefined {
  if (theirs === base || theirs === mine) return mine;
  if (mine === base) return theirs;

  const lines = linesOf(base);
  const all = [...editsOf(lines, linesOf(theirs)), ...editsOf(lines, linesOf(mine))];
  const edits = [...new Map(all.map((edit) => [JSON.stringify(edit), edit])).values()];
  const parts: string[][] = [];
  let done = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done) return undefined;
    parts.push(lines.slice(done, edit.start), edit.lines);
    done = edit.end;
  }
  return [...parts, lines.slice(done)].flat().join('\n');
}
