import { type EditorView, WidgetType } from '@codemirror/view';
import { ownImageAddress } from '../../../../markdown/render-document';
import { CDN } from '../rendered';
import { standIns } from './stand-ins';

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

/** An uploaded image shows in place of its long address. */
export const inlineImages = standIns(/(?<=!\[[^\n]{0,300}\])\(([^\s()]+)\)/g, ([, url = '']) => {
  const src = ownImageAddress(url, CDN);
  return src ? new Picture(src) : undefined;
});
