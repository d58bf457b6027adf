import {
  Decoration,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from '@codemirror/view';
import { ownImageAddress } from '../../../../markdown/render-document';
import { CDN } from '../rendered';

class Picture extends WidgetType {
  constructor(private readonly src: string) {
    super();
  }

  override eq(other: Picture): boolean {
    return other.src === this.src;
  }

  toDOM(view: EditorView): HTMLElement {
    const onload = () => view.requestMeasure();
    return Object.assign(document.createElement('img'), {
      className: 'inline-image',
      src: this.src,
      alt: '',
      draggable: false,
      onload,
    });
  }
}

const addresses = new MatchDecorator({
  regexp: /(?<=!\[[^\n]{0,300}\])\(([^\s()]+)\)/g,
  decoration: ([, url = '']) => {
    const src = ownImageAddress(url, CDN);
    return src ? Decoration.replace({ widget: new Picture(src) }) : null;
  },
});

/** An uploaded image shows in place of its long address, which the caret passes as one character. */
export const inlineImages = ViewPlugin.define(
  (view) => ({
    pictures: addresses.createDeco(view),
    update(update: ViewUpdate) {
      this.pictures = addresses.updateDeco(update, this.pictures);
    },
  }),
  {
    decorations: ({ pictures }) => pictures,
    provide: (plugin) =>
      EditorView.atomicRanges.of((view) => view.plugin(plugin)?.pictures ?? Decoration.none),
  },
);
