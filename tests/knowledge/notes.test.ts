import { renderNote } from '../../src/markdown/render-note';

const people = [
  { id: '1', name: 'Designer' },
  { id: '2', name: 'Designer Two' },
  { id: '3', name: '<b>Bold</b>' },
];

const mentionsIn = (text) =>
  Array.from(renderNote(text, people).matchAll(/"mention">(.*?)<\/span>/g), ([, name]) => name);

test.each([
  ['@designer, and @Designer Two', ['@Designer', '@Designer Two']],
  ['<@3> <@9>', ['@&lt;b&gt;Bold&lt;/b&gt;', '@a former member']],
  ['`@Designer` mail@Designer.test @Designers', []],
])('the mentions in %s', (text, names) => expect(mentionsIn(text)).toEqual(names));

test('a note keeps its line breaks, and gives no heading an id', () => {
  expect(renderNote('# root\na\nb', people)).toBe('<h1>root</h1>\n<p>a<br>\nb</p>\n');
});
