import './prose.css';
import { memo } from 'react';
import { renderNote } from '../../markdown/render-note';
import type { Person } from './mention-box';

/** A description or a comment. The renderer escapes raw HTML. */
export const Markdown = memo(function Markdown({ text, people }: { text: string; people: Person[] }) {
  return <div className="prose" dir="auto" dangerouslySetInnerHTML={{ __html: renderNote(text, people) }} />;
});
