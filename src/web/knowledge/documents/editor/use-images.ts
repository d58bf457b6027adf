import { EditorView } from '@codemirror/view';
import { useState } from 'react';
import { graphql } from '../../../../client/graphql';
import { messageOf } from '../../../api/failures';
import { sendFile } from '../../../api/send-file';
import { toast } from '../../../ui/toasts';
import type { Editing } from '../editing';

const UPLOAD = graphql(`
  mutation UploadDocumentImage($guildId: ID!, $documentId: ID!, $file: Upload!) {
    documentImageUpload(guildId: $guildId, documentId: $documentId, file: $file) {
      url
    }
  }
`);

export const IMAGE_TYPES = 'image/png,image/jpeg,image/webp,image/gif';

/** Where the images that are being uploaded belong. The text may change meanwhile. */
const spots = new Set<{ view: EditorView; at: number }>();

export const followSpots = EditorView.updateListener.of(({ view, changes }) => {
  for (const spot of spots) if (spot.view === view) spot.at = changes.mapPos(spot.at, 1);
});

const markdownFor = (name: string, url: string) =>
  `![${name.replace(/\.\w+$/, '').replace(/[[\]\\]/g, '\\$&')}](${url})`;

/** Uploads images, and writes each into the text once it is stored, so that no placeholder is ever saved. */
export function useImages(ref: { guildId: string; documentId: string }, editing: Editing) {
  const [sending, setSending] = useState<{ name: string; share: number }>();

  function insert({ view, at }: { view: EditorView; at: number }, image: string) {
    if (!view.dom.isConnected)
      return editing.type({ content: `${editing.state.mine?.content ?? ''}\n\n${image}\n` });
    const changes = view.state.changes({
      from: at,
      insert: `${view.state.doc.lineAt(at).from === at ? '' : '\n\n'}${image}\n`,
    });
    view.dispatch({ changes, selection: view.state.selection.map(changes, 1) });
  }

  async function add(view: EditorView, files: File[], at: number) {
    const spot = { view, at };
    spots.add(spot);
    for (const file of files) {
      const { name } = file;
      setSending({ name, share: 0 });
      await sendFile(UPLOAD, ref, file, { onProgress: (share) => setSending({ name, share }) }).then(
        ({ documentImageUpload }) => insert(spot, markdownFor(name, documentImageUpload.url)),
        (error: unknown) => toast(`${name} was not added. ${messageOf(error)}`, { failed: true }),
      );
    }
    spots.delete(spot);
    setSending(undefined);
  }

  return { sending, add };
}
