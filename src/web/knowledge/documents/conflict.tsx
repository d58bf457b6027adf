import { useMemo } from 'react';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/states';
import { type Editing, type Texts } from './editing';
import { type Clash, passagesOf } from './text-edits';

interface ConflictProps {
  editing: Editing;
  base: Texts;
  mine: Texts;
  theirs: Texts;
}

const isClash = (passage: string[] | Clash): passage is Clash => !Array.isArray(passage);

/** Shows the passages that two people changed at once. Whichever is chosen, their other edits are all kept. */
export function Conflict({ editing, base, mine, theirs }: ConflictProps) {
  const [title, content] = useMemo(
    () => [
      passagesOf(base.title, mine.title.trim() || base.title, theirs.title),
      passagesOf(base.content, mine.content, theirs.content),
    ],
    [base, mine, theirs],
  );

  function keep(choose: (clash: Clash) => string[]) {
    const linesOf = (passages: typeof title) =>
      passages.flatMap((each) => (isClash(each) ? choose(each) : each));
    editing.settle({ title: linesOf(title).join(' / '), content: linesOf(content).join('\n') });
  }

  return (
    <Notice tone="danger">
      <div className="stack">
        <p>
          <strong>Someone else changed the same words while you were typing.</strong> Your edits are kept
          here, and saved once you choose.
        </p>
        {[...title, ...content].filter(isClash).map((clash, index) => (
          <div key={index} className="field-pair">
            {(['mine', 'theirs'] as const).map((side) => (
              <label key={side} className="field">
                <span>{side === 'mine' ? 'Yours' : 'Theirs'}</span>
                <textarea
                  className="input"
                  dir="auto"
                  readOnly
                  placeholder="Removed"
                  value={clash[side].join('\n')}
                />
              </label>
            ))}
          </div>
        ))}
        <div className="form-actions wrap">
          <Button onClick={() => keep((clash) => clash.theirs)}>Keep theirs</Button>
          <Button onClick={() => keep((clash) => clash.mine)}>Keep mine</Button>
          <Button look="primary" onClick={() => keep((clash) => [...clash.theirs, ...clash.mine])}>
            Keep both
          </Button>
        </div>
      </div>
    </Notice>
  );
}
