import type { ReactNode } from 'react';
import { counted } from '../../ui/counted';
import { lineChanges, wordChanges } from './text-edits';

const CONTEXT_LINES = 3;

export const Words = ({ before, after }: { before: string; after: string }) =>
  wordChanges(before, after).map(({ value, added, removed }, index) =>
    added ? <ins key={index}>{value}</ins> : removed ? <del key={index}>{value}</del> : value,
  );

function Unchanged({ text }: { text: string }) {
  const lines = text.split(/(?<=\n)/);
  const hidden = lines.slice(CONTEXT_LINES, -CONTEXT_LINES);
  if (hidden.length <= CONTEXT_LINES) return <div>{text}</div>;
  return (
    <div>
      {lines.slice(0, CONTEXT_LINES).join('')}
      <details>
        <summary>{counted(hidden.length, 'unchanged line')}</summary>
        {hidden.join('')}
      </details>
      {lines.slice(-CONTEXT_LINES).join('')}
    </div>
  );
}

/** Two versions of a Markdown text as one, with what was added and removed marked word by word. */
export function Differences({ before, after }: { before: string; after: string }) {
  if (before === after) return <p className="muted">The text is the same.</p>;
  const ended = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const changes = lineChanges(ended(before), ended(after));
  const parts = changes.map(({ value, added, removed }, index): ReactNode => {
    if (!added && !removed) return <Unchanged key={index} text={value} />;
    const [previous, next] = [changes[index - 1], changes[index + 1]];
    if (removed && next?.added) return null;
    const old = removed ? value : previous?.removed ? previous.value : '';
    return (
      <div key={index} className="changed">
        <Words before={old} after={added ? value : ''} />
      </div>
    );
  });
  return <div className="differences">{parts}</div>;
}
