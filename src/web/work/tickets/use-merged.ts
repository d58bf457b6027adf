import { useState } from 'react';
import { mergeText } from '../../../client';
import { useDraft } from '../../ui/drafts';

/** A form's text that someone else may save while it is being typed. It remembers what the typing began from. */
export function useMerged(draft: string, stored: string) {
  const [base, setBase] = useDraft<string>(draft);
  const [theirs, setTheirs] = useState<string>();

  return {
    /** Their text, after a merge has failed. */
    theirs,
    onChange: ({ target }: { target: { value: string } }) =>
      setBase(target.value === stored ? undefined : (base ?? stored)),
    /** Both edits in one text. Failing that it gives nothing, and the next try replaces theirs. */
    merge(mine: string, latest: string) {
      const merged = mergeText(base ?? stored, mine, latest);
      if (merged === undefined) {
        setBase(latest);
        setTheirs(latest);
      }
      return merged;
    },
    saved(sent: string, typedNow: unknown) {
      // What was typed meanwhile is an edit of what was sent, which lacks the lines that were merged in.
      setBase(typedNow === sent ? undefined : sent);
      setTheirs(undefined);
    },
  };
}

export type Merged = ReturnType<typeof useMerged>;
