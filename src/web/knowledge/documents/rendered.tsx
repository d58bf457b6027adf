import '../../ui/prose.css';
import { type MouseEvent, useDeferredValue, useEffect, useMemo, useRef } from 'react';
import { renderDocument } from '../../../markdown/render-document';
import { BASE_PATH } from '../../shell/base-path';
import { useLibrary } from './library';

const FEWEST_FOR_CONTENTS = 3;

export const CDN = `${BASE_PATH}/cdn`;

interface RenderedProps {
  text: string;
  hasContents?: boolean;
  /** Lets the boxes of a checklist be ticked, and gets the text after that. */
  onText?: (text: string) => void;
}

const withBox = (text: string, line: number, isTicked: boolean) =>
  text
    .split('\n')
    .map((each, index) => (index === line ? each.replace(/\[[ xX]\]/, isTicked ? '[x]' : '[ ]') : each))
    .join('\n');

/** A document's Markdown as it reads. The renderer escapes raw HTML. */
export function Rendered({ text, hasContents, onText }: RenderedProps) {
  const { members } = useLibrary();
  const settled = useDeferredValue(text);
  const mayTick = !!onText;
  const { html, headings } = useMemo(
    () => renderDocument(settled, { people: members, cdn: CDN, mayTick }),
    [settled, members, mayTick],
  );
  const markup = useMemo(() => ({ __html: html }), [html]);
  // The browser looked for the address's heading before the text was there.
  useEffect(() => {
    const drawn = [...document.querySelectorAll('.prose [id]')];
    drawn.find(({ id }) => `#${encodeURIComponent(id)}` === location.hash)?.scrollIntoView();
  }, []);

  // A tick draws the text anew, and its box gets the focus back.
  const ticked = useRef<string>(undefined);
  useEffect(() => {
    document.querySelector<HTMLElement>(`.prose [data-line="${ticked.current}"]`)?.focus();
    ticked.current = undefined;
  }, [html]);

  function tick(event: MouseEvent) {
    const { target: box } = event;
    if (!(box instanceof HTMLInputElement)) return;
    // Lines may have moved in a text that is not drawn yet.
    if (settled !== text) return event.preventDefault();
    ticked.current = box.dataset.line;
    onText?.(withBox(text, Number(box.dataset.line), box.checked));
  }

  if (!text.trim()) return <p className="muted">Nothing is written here yet.</p>;

  const listed = headings.filter(({ level }) => level <= 3);
  return (
    <>
      {hasContents && listed.length >= FEWEST_FOR_CONTENTS && (
        <nav className="contents" aria-label="Contents">
          <div>
            <small>Contents</small>
            {listed.map(({ id, level, text }) => (
              <a key={id} className="clip" href={`#${id}`} data-level={level}>
                {text}
              </a>
            ))}
          </div>
        </nav>
      )}
      <div className="prose" onClick={tick} dangerouslySetInnerHTML={markup} />
    </>
  );
}
