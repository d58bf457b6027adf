import './editor.css';
import type { EditorView } from '@codemirror/view';
import { Eye, ImagePlus } from 'lucide-react';
import { type FocusEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Toolbar } from 'react-aria-components';
import { useLocation } from 'wouter';
import { Button, IconButton } from '../../../ui/button';
import type { Editing, Texts } from '../editing';
import { useLibrary } from '../library';
import { Rendered } from '../rendered';
import { FORMATS } from './formatting';
import { openEditor } from './setup';
import { followSpots, IMAGE_TYPES, useImages } from './use-images';

export default function Writing({ id, editing, texts }: { id: string; editing: Editing; texts: Texts }) {
  const { guild, members, documentHref } = useLibrary();
  const [, navigate] = useLocation();
  const [host, chooser] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  const [view, setView] = useState<EditorView>();
  const [hasPreview, setPreview] = useState(false);
  const images = useImages({ guildId: guild.id, documentId: id }, editing);

  const addImages = (files: File[], at?: number) =>
    view && void images.add(view, files, at ?? view.state.selection.main.head);
  const people = useEffectEvent(() => members);
  const onImages = useEffectEvent(addImages);
  const onDone = useEffectEvent(() => navigate(documentHref(id)));
  useEffect(() => {
    if (!host.current) return;
    const editor = openEditor(host.current, editing, { people, onImages, onDone }, followSpots);
    setView(editor.view);
    editor.view.focus();
    return editor.close;
  }, [editing, host]);

  // The other controls, such as Share and Download, act on what is stored.
  function saveOnLeaving({ relatedTarget }: FocusEvent) {
    if (!relatedTarget?.closest('.source, .format-bar')) editing.saveNow();
  }

  return (
    <>
      <div className="format-bar">
        <Toolbar aria-label="Formatting">
          {FORMATS.map(({ name, icon, run }) => (
            <IconButton
              key={name}
              icon={icon}
              label={name}
              onClick={() => view && run(view) && view.focus()}
            />
          ))}
          <IconButton icon={ImagePlus} label="Add an image" onClick={() => chooser.current?.click()} />
        </Toolbar>
        <Button look="quiet" icon={Eye} aria-pressed={hasPreview} onClick={() => setPreview(!hasPreview)}>
          Preview
        </Button>
        {images.sending && (
          <progress aria-label={`Uploading ${images.sending.name}`} value={images.sending.share} />
        )}
        <input
          ref={chooser}
          type="file"
          accept={IMAGE_TYPES}
          multiple
          hidden
          onChange={({ target }) => {
            addImages([...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </div>
      <div className={hasPreview ? 'writing with-preview' : 'writing'}>
        <div className="paper source" onBlur={saveOnLeaving}>
          <textarea
            className="paper-title"
            aria-label="Title"
            placeholder="Title"
            dir="auto"
            rows={1}
            maxLength={200}
            value={texts.title}
            onChange={({ target }) => editing.type({ title: target.value.replace(/\s*\n\s*/g, ' ') })}
            onKeyDown={(event) => {
              if (event.key !== 'Enter') return;
              event.preventDefault();
              view?.focus();
            }}
          />
          <div ref={host} />
        </div>
        {hasPreview && (
          <section className="paper" aria-label="Preview">
            <h2 className="paper-title" dir="auto">
              {texts.title}
            </h2>
            <Rendered text={texts.content} />
          </section>
        )}
      </div>
    </>
  );
}
