import {
  Decoration,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  type WidgetType,
} from '@codemirror/view';

/** Shows a widget in place of each match that has one. The caret passes it as one character. */
export function standIns(regexp: RegExp, widgetFor: (match: RegExpExecArray) => WidgetType | undefined) {
  const matches = new MatchDecorator({
    regexp,
    decoration(match) {
      const widget = widgetFor(match);
      return widget ? Decoration.replace({ widget }) : null;
    },
  });
  return ViewPlugin.define(
    (view) => ({
      shown: matches.createDeco(view),
      update(update: ViewUpdate) {
        this.shown = matches.updateDeco(update, this.shown);
      },
    }),
    {
      decorations: ({ shown }) => shown,
      provide: (plugin) =>
        EditorView.atomicRanges.of((view) => view.plugin(plugin)?.shown ?? Decoration.none),
    },
  );
}
