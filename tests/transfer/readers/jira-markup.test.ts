import { jiraToMarkdown } from '../../../src/domain/transfer/readers/jira-markup';
import { render } from '../../../src/markdown/render';

const convert = (markup) => jiraToMarkdown(markup, (id) => ({ 'a:1': 'Ada' })[id] ?? id);

const TASK_LIST = JSON.stringify({
  type: 'expand',
  attrs: { title: 'Before release' },
  content: [
    {
      type: 'taskList',
      content: [{ type: 'taskItem', attrs: { state: 'DONE' }, content: [{ type: 'text', text: 'Tag it' }] }],
    },
  ],
});

test.each([
  ['h1. One\nh3. Three\ntext', '# One\n\n### Three\n\ntext'],
  ['*a* and *b*, _c_, -d-, +e+ and *_f_*', '**a** and **b**, *c*, ~~d~~, e and ***f***'],
  ['in{*}side{*} {color:#ff5630}red{color}', 'in**side** red'],
  ['{{a_b *c*}} {{{}x{}}} {{a`b}}', '`a_b *c*` `x` `` a`b ``'],
  ['* a\n** b\n*# c\n* d', '- a\n  - b\n  1. c\n- d'],
  ['# a\n## b\n\nafter', '1. a\n   1. b\n\nafter'],
  ['one\ntwo \\\\ three', 'one  \ntwo <br> three'],
  ['text\n----\nbq. quoted', 'text\n\n---\n\n> quoted'],
  ['{quote}*a*\n\nb{quote}', '> **a**\n> \n> b'],
  ['{panel:title=Note|bgColor=#eee}a{panel}', '> **Note**\n> \n> a'],
  ['{code:language=sh|title=x}\n# *a*\n{quote}\n{code}', '```sh\n# *a*\n{quote}\n```'],
  ['{noformat}```{noformat}', '````\n```\n````'],
  [
    '[a_b|https://example.com/a_(b)] [https://example.com]',
    '[a_b](https://example.com/a_%28b%29) [https://example.com](https://example.com)',
  ],
  [
    '[https://example.com/x|https://example.com/x|smart-link]',
    '[https://example.com/x](https://example.com/x)',
  ],
  ['!shot one.png|width=200! [^log.txt]', 'shot one.png log.txt'],
  ['!https://example.com/a.png!', '[https://example.com/a.png](https://example.com/a.png)'],
  ['[~accountid:a:1] and [~bo]', '@Ada and @bo'],
  [
    '||A||B||\n|[x|https://example.com]|*y*|',
    '| A | B |\n| --- | --- |\n| [x](https://example.com) | **y** |',
  ],
  ['|a|b|', '|  |  |\n| --- | --- |\n| a | b |'],
  [`{adf:display=block}\n${TASK_LIST}\n{adf}`, 'Before release\n\n- [x] Tag it'],
  ['{adf}{broken{adf}', '```json\n{broken\n```'],
])('%j becomes %j', (markup, markdown) => {
  expect(convert(markup)).toBe(markdown);
});

test.each([
  'snake_case_name and my_other_name',
  'a well-known off-by-one, 3 - 2 - 1, --force --dry-run',
  'Stop! Really! C++ and C++',
  'list[0] and [x|javascript:alert(1)]',
  '{code} that never closes',
  '2*3*4',
])('%j shows as it was typed', (text) => {
  expect(render(convert(text))).toBe(`<p>${text}</p>\n`);
});
