import { acceptCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { markdownKeymap, markdownLanguage, pasteURLAsLink } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Extension, Transaction } from '@codemirror/state';
import { dropCursor, EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Person } from '../../../ui/mention-box';
import type { Editing } from '../editing';
import { editsBetween } from '../text-edits';
import { FORMATS } from './formatting';
import { inlineImages } from './inline-images';
import { mentions } from './mentions';

const LOOK = HighlightStyle.define([
  { tag: tags.heading1, fontSize: '1.375em', fontWeight: '620' },
  { tag: tags.heading2, fontSize: '1.25em', fontWeight: '600' },
  { tag: [tags.heading, tags.strong], fontWeight: '600' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: tags.strikethrough, textDecoration: 'line-through' },
  { tag: tags.link, color: 'var(--accent-text)' },
  { tag: tags.monospace, fontFamily: 'ui-monospace, monospace', fontSize: '0.875em' },
  { tag: [tags.processingInstruction, tags.url, tags.quote, tags.contentSeparator], color: 'var(--muted)' },
]);

interface Hooks {
  people: () => Person[];
  onImages: (files: File[], at: number) => void;
  onDone: () => void;
}

function extensionsFor(editing: Editing, { people, onImages, onDone }: Hooks): Extension {
  function takeFiles(data: DataTransfer | null, at: number): boolean {
    if (!data?.files.length) return false;
    onImages([...data.files], at);
    return true;
  }
  const always = (run: () => unknown) => () => (run(), true);
  return [
    // The editor adds a style sheet of its own, which the page's policy admits by this.
    EditorView.cspNonce.of(document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce ?? ''),
    EditorView.contentAttributes.of({
      'aria-label': 'Text',
      spellcheck: 'true',
      autocapitalize: 'sentences',
      tabindex: '0',
    }),
    EditorView.lineWrapping,
    // The bars above and a notice below stay in place as the text scrolls.
    EditorView.scrollMargins.of(() => ({
      top: 150,
      bottom: 40 + (document.querySelector('.save-trouble')?.clientHeight ?? 0),
    })),
    [markdownLanguage, syntaxHighlighting(LOOK), pasteURLAsLink, history(), dropCursor(), inlineImages],
    placeholder('Write in Markdown. Type @ to mention someone, or paste an image.'),
    mentions(people),
    keymap.of([
      { key: 'Tab', run: acceptCompletion },
      { key: 'Mod-s', run: always(() => editing.saveNow()) },
      { key: 'Mod-Enter', run: always(onDone) },
      ...FORMATS,
      ...markdownKeymap,
      ...historyKeymap,
      ...defaultKeymap,
    ]),
    EditorView.domEventHandlers({
      // A word processor offers a picture of the copied text beside the text.
      paste: ({ clipboardData: data }, { state }) =>
        !data?.types.includes('text/rtf') && takeFiles(data, state.selection.main.head),
      drop: (event, view) => takeFiles(event.dataTransfer, view.posAtCoords(event, false)),
    }),
    EditorView.updateListener.of(({ state, transactions }) => {
      if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote)))
        editing.type({ content: state.doc.toString() });
    }),
  ];
}

/** An editor of the document's text. Others' edits appear in it without moving the caret, and Undo leaves them alone. */
export function openEditor(parent: HTMLElement, editing: Editing, hooks: Hooks, more: Extension) {
  const textNow = () => editing.state.mine?.content ?? '';
  const view = new EditorView({ parent, doc: textNow(), extensions: [extensionsFor(editing, hooks), more] });
  const stop = editing.subscribe(() => {
    const shown = view.state.doc.toString();
    if (shown === textNow()) return;
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    view.dispatch({ changes: editsBetween(shown, textNow()), annotations });
  });
  return {
    view,
    close: () => {
      stop();
      view.destroy();
      editing.saveNow();
    },
  };
}
