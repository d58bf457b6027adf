import { EditorSelection } from '@codemirror/state';
import type { Command } from '@codemirror/view';
import {
  Bold,
  Code,
  Heading2,
  Italic,
  Link,
  List,
  ListChecks,
  ListOrdered,
  type LucideIcon,
  Quote,
} from 'lucide-react';

/** Puts marks around the selection, or takes them away if they are there. */
const around =
  (open: string, close = open): Command =>
  (view) => {
    const { state } = view;
    view.dispatch(
      state.changeByRange(({ from, to }) => {
        const [start, end] = [from - open.length, to + close.length];
        const isMarked =
          start >= 0 && state.sliceDoc(start, from) === open && state.sliceDoc(to, end) === close;
        const shift = isMarked ? -open.length : open.length;
        return {
          changes: isMarked
            ? [
                { from: start, to: from },
                { from: to, to: end },
              ]
            : [
                { from, insert: open },
                { from: to, insert: close },
              ],
          range: EditorSelection.range(from + shift, to + shift),
        };
      }),
    );
    return true;
  };

const LINE_MARK = /^(#{1,6} |[-*+] (\[[ xX]\] )?|\d+\. |> )?/;

/** Begins each selected line with a mark in place of the one that it has, or with none if that is the same. */
const before =
  (mark: string): Command =>
  (view) => {
    const { doc, selection } = view.state;
    const [first, last] = [doc.lineAt(selection.main.from).number, doc.lineAt(selection.main.to).number];
    const changes = view.state.changes(
      Array.from({ length: last - first + 1 }, (_, index) => {
        const { from, text } = doc.line(first + index);
        const old = LINE_MARK.exec(text)?.[0] ?? '';
        return { from, to: from + old.length, insert: old === mark ? '' : mark };
      }),
    );
    view.dispatch({ changes, selection: selection.map(changes, 1) });
    return true;
  };

const link: Command = (view) => {
  const { from, to } = view.state.selection.main;
  view.dispatch({
    changes: [
      { from, insert: '[' },
      { from: to, insert: ']()' },
    ],
    selection: { anchor: to + (from === to ? '[' : '[](').length },
  });
  return true;
};

export const FORMATS: { name: string; icon: LucideIcon; key?: string; run: Command }[] = [
  { name: 'Heading', icon: Heading2, run: before('## ') },
  { name: 'Bold', icon: Bold, key: 'Mod-b', run: around('**') },
  { name: 'Italic', icon: Italic, key: 'Mod-i', run: around('_') },
  { name: 'Code', icon: Code, key: 'Mod-e', run: around('`') },
  { name: 'Link', icon: Link, run: link },
  { name: 'Bulleted list', icon: List, run: before('- ') },
  { name: 'Numbered list', icon: ListOrdered, run: before('1. ') },
  { name: 'Checklist', icon: ListChecks, run: before('- [ ] ') },
  { name: 'Quote', icon: Quote, run: before('> ') },
];
