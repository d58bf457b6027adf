import { useService } from '../support/service';

const service = useService();

let guild;
beforeAll(async () => (guild = await service.guild()));

async function rendered(content) {
  const { id } = await guild.owner.ok.post(`${guild.path}/documents`, {
    project_id: 'default',
    title: 'T',
    content,
    is_public: true,
  });
  return (await service.anonymous.ok.graphql(`{ publicDocument(id: "${id}") { html } }`)).publicDocument.html;
}

test.each([
  [
    'a ticked box',
    '- [x] done\n\n[x]: /elsewhere',
    /<li class="task"><input type="checkbox" disabled="" [^>]*checked="">done<\/li>/,
  ],
  [
    'an empty box',
    '1. [ ] to do\n\n   More.',
    /<p><input type="checkbox" disabled="" aria-label="Not done">to do/,
  ],
  ['no box outside a list', '[x] done', /^<p>\[x\] done<\/p>/],
  ['a jump', '[Go](#setup)\n\n## Setup', /href="#setup".*<h2 id="setup">/s],
  ['headings of one name', '# Über `x`!\n# Über x', /id="über-x".*id="über-x-1"/s],
  [
    'a line break in a cell',
    '| a |\n|--:|\n| one<br>two<BR />three |',
    /<td align="right">one<br>\ntwo<br>\nthree<\/td>/,
  ],
  ['no other tag', '`<br>` <br onload=x>', /<code>&lt;br&gt;<\/code> &lt;br onload=x&gt;/],
  ['bold in Chinese', '**注意：**请备份', /<strong>注意：<\/strong>请备份/],
  [
    'a direction for each block',
    'Hello\n\nمرحبا\n\n- שלום',
    /<p dir="auto">Hello.*<p dir="auto">مرحبا.*<ul dir="auto">\n<li>/s,
  ],
  ['Windows line ends', '- [X] done\r\n- [ ] not\r\n', /checked="">done<\/li>\n<li class="task">/],
])('Markdown gives %s', async (_, markdown, html) => {
  expect(await rendered(markdown)).toMatch(html);
});

test('a mention shows the name of a member, and of nobody else', async () => {
  const ada = await guild.member({ name: 'Ada <b>' });
  const stranger = (await service.guild()).owner;
  expect(await rendered(`<@${ada.id}> <@${stranger.id}> \`<@1>\` <span class="mention">@1</span>`)).toBe(
    '<p><span class="mention">@Ada &lt;b&gt;</span> <span class="mention">@a former member</span> ' +
      '<code>&lt;@1&gt;</code> &lt;span class=&quot;mention&quot;&gt;@1&lt;/span&gt;</p>\n',
  );
});
