import { strToU8, unzipSync, zipSync } from 'fflate';
import { contentOf, csv, read, refusalOf, rowsOf, sample, SAMPLES, workbook } from './reading';

const TABLES = SAMPLES.filter((name) => name.endsWith('.csv'));
const utf16 = (text) => Buffer.from(`\ufeff${text.replace(/^\ufeff/, '')}`, 'utf16le');

describe('a file as people save it gives the same as a clean one', () => {
  const SAVED = {
    'with semicolons': (rows) => csv(rows, { delimiter: ';' }),
    'with tabs, in UTF-16': (rows) => utf16(csv(rows, { delimiter: '\t' })),
    'in big-endian UTF-16': (rows) => utf16(csv(rows)).swap16(),
    'with a byte-order mark and all cells quoted': (rows) => `\ufeff${csv(rows, { quotes: true })}`,
    "with Windows' line ends": (rows) => csv(rows).replaceAll('\n', '\r\n'),
    'with both kinds of line end': (rows) => csv(rows).replace('\n', '\r\n'),
    "with an old Mac's line ends": (rows) => csv(rows, { newline: '\r' }),
    'with a line that names the separator': (rows) => `sep=;\n${csv(rows, { delimiter: ';' })}`,
    'below a title': (rows) => `[Draft] Tasks, by team\n\nStatus,as of Monday\n${csv(rows)}`,
    'with empty rows': (rows) => csv(rows.flatMap((row) => [row, [], row.map(() => '')])),
    'with an empty column on each side': (rows) => csv(rows.map((row) => ['', ...row, ''])),
    'with its header twice': (rows) => csv(rows.toSpliced(2, 0, rows[0])),
    'with a row of totals': (rows) => csv([...rows, ['Total', '13.5']]),
    'as a workbook, at B3 of its second sheet': (rows) =>
      workbook({
        About: [['Tasks'], ['Ask Ada before you change this']],
        Plan: [[], [], ...rows.map((row) => [null, ...row])],
      }),
  };

  test.each(Object.keys(SAVED))('%s', async (way) => {
    for (const name of TABLES)
      expect(contentOf(await read(await SAVED[way](rowsOf(sample(name)))))).toEqual(
        contentOf(await read(sample(name))),
      );
  });

  test.each(['github-gh.json', 'trello-board.json'])('%s in UTF-16', async (name) => {
    expect((await read(utf16(sample(name)))).board).toEqual((await read(sample(name))).board);
  });

  test.each(['TITLE ', 'Titre', 'Zadanie', 'REQUISITOS', 'Task_Name'])(
    'with titles under %j',
    async (header) => {
      expect((await read(`Room,${header}\nHall,Sweep`)).titles).toEqual(['Sweep']);
    },
  );
});

describe('encodings', () => {
  const windows1252 = Buffer.from('Title\nCaf\xe9 \x80 \x93x\x94', 'latin1');

  test('a code page is asked for, and then read', async () => {
    expect(await refusalOf(windows1252)).toMatch(
      /^400 encoding must name the file's encoding, such as windows-1252/,
    );
    expect((await read(windows1252, { encoding: 'Windows-1252' })).titles).toEqual(['Café € “x”']);
  });

  test('so is UTF-16 without its mark', async () => {
    const bytes = Buffer.from('Title\nOne', 'utf16le');
    expect(await refusalOf(bytes)).toMatch(/^400 encoding must name/);
    expect((await read(bytes, { encoding: 'utf-16le' })).titles).toEqual(['One']);
  });

  test('an unknown one is refused', async () => {
    expect(await refusalOf(windows1252, { encoding: 'ansi' })).toMatch(
      /^400 encoding must be one such as .* and not "ansi"/,
    );
  });
});

describe('dates and numbers', () => {
  const column = (header, ...cells) => csv([['Title', header], ...cells.map((cell) => ['A task', cell])]);
  const deadlinesOf = async (cells, mapping = {}) =>
    (await read(column('Due', ...cells), { mapping })).tasks.map(({ deadline }) => deadline);
  const effortsOf = async (cells, mapping = {}) =>
    (await read(column('Estimate', ...cells), { mapping })).tasks.map(({ effort }) => effort);

  test.each([
    '2027-03-25',
    '2027/3/25',
    '20270325',
    '25.03.2027',
    '25/3/27',
    '3/25/2027 0:00',
    '25-Mar-27',
    'March 25th, 2027',
    'Thursday, 25 March 2027',
    '25. März 2027',
    '25 de marzo de 2027',
    '２０２７-03-25',
    '46471',
  ])('%s is a plain date', async (cell) => {
    expect(await deadlinesOf([cell])).toEqual(['2027-03-25']);
  });

  test.each([
    '2027-03-25 15:30',
    '25/Mar/27 3:30 PM',
    '25/mar/27 3:30 p. m.',
    '2027-03-25T20:00+0530',
    '2027-03-25 14:30:00 UTC',
    'Thu Mar 25 2027 09:30:00 GMT-0500 (EST)',
  ])('%s is an instant', async (cell) => {
    expect(await deadlinesOf([cell])).toEqual(['2027-03-25T14:30:00.000Z']);
  });

  test('another date in the file, or the mapping, settles the order of day and month', async () => {
    expect(await deadlinesOf(['03/04/2027', '25/04/2027'])).toEqual(['2027-04-03', '2027-04-25']);
    expect(await deadlinesOf(['03/04/2027', '04/25/2027'])).toEqual(['2027-03-04', '2027-04-25']);
    expect(await deadlinesOf(['03/04/2027'], { date_order: 'MDY' })).toEqual(['2027-03-04']);
    expect(await deadlinesOf(['27/04/03'], { date_order: 'YMD' })).toEqual(['2027-04-03']);
  });

  test.each([[['03/04/2027']], [['03/04/2027', '25/04/2027', '04/25/2027']]])(
    '%j is not guessed at',
    async (cells) => {
      expect(await refusalOf(column('Due', ...cells))).toMatch(
        /^400 mapping.date_order must be DMY or MDY, since "03\/04\/2027" in row 2/,
      );
    },
  );

  test('numbers are read with either decimal mark, and 1,250 only where something settles it', async () => {
    expect(await effortsOf(['1,5', '1.234,5', '1 000', '3 h', '2E+1', '1,250'])).toEqual([
      1.5, 1234.5, 1000, 3, 20, 1.25,
    ]);
    expect(await effortsOf(['1,250'], { decimal_mark: '.' })).toEqual([1250]);
    expect(await refusalOf(column('Estimate', '1,250'))).toMatch(
      /^400 mapping.decimal_mark .* "1,250" in row 2 can be 1250 or 1.25/,
    );
  });

  test.each([
    ['Due', '2027-02-30', 'a date'],
    ['Due', 'next week', 'a date'],
    ['Estimate', '-1', 'a number of points or hours'],
    ['Estimate', '2 days', 'a number of points or hours'],
    ['Priority', '1', 'a known priority'],
    ['Done', 'partly', 'a date, a yes or a no'],
  ])('%s: %s is kept as a note, and reported', async (header, cell, wanted) => {
    const { tasks, report } = await read(column(header, cell));
    expect(tasks[0].description).toBe(`- ${header}: ${cell}`);
    expect(report).toEqual([
      `row 2: "${cell}" under "${header}" is not ${wanted}. It is at the foot of the description.`,
    ]);
  });
});

describe('the mapping', () => {
  test('is guessed, with the first rows', async () => {
    const { mapping, table } = await read('Plan\nTask;Status;Room\nSweep;Doing;Hall');
    expect(mapping).toEqual({
      separator: ';',
      header_row: 2,
      columns: { Task: 'title', Status: 'status', Room: 'note' },
      statuses: { Doing: 'IN_PROGRESS' },
    });
    expect(table).toEqual({
      sheets: [],
      columnNames: ['Task', 'Status', 'Room'],
      rows: [['Sweep', 'Doing', 'Hall']],
    });
  });

  test('is asked for where no header names the titles', async () => {
    const file = 'Was,Wo\nFegen,Flur';
    expect(await refusalOf(file)).toMatch(
      /^400 mapping.columns must say which column holds the titles.* "Was", "Wo"/,
    );
    const { tasks, report } = await read(file, { mapping: { columns: { was: 'title', Wo: 'labels' } } });
    expect([tasks, report]).toMatchObject([[{ title: 'Fegen', labels: ['Flur'] }], []]);
  });

  test('reads a file without a header by letters, and takes no value for a header', async () => {
    const file = 'Sweep, then mop\tTask\tDone\t2027-03-25\nDust\tBug\tOpen\t2027-03-26';
    expect(await refusalOf(file)).toMatch(/^400 mapping.columns must say .* "Column A", "Column B"/);
    const { tasks, mapping } = await read(file, { mapping: { columns: { A: 'title', D: 'deadline' } } });
    expect(tasks).toMatchObject([{ title: 'Sweep, then mop', deadline: '2027-03-25' }, { title: 'Dust' }]);
    expect(mapping).toMatchObject({ header_row: 0, separator: '\t' });
  });

  test('says so when it takes an unknown row for the header', async () => {
    const [file, columns] = ['Sweep\nDust', { A: 'title' }];
    expect((await read(file, { mapping: { columns } })).report).toEqual([
      expect.stringContaining('row 1: It was taken for the header'),
    ]);
    expect((await read(file, { mapping: { columns, header_row: 0 } })).titles).toEqual(['Sweep', 'Dust']);
  });

  test('overrules the separator, the header, roles and statuses', async () => {
    const { tasks, board, report } = await read(
      'Title~Status~Notes\nName~Status~Notes~Other\nAda~Rejected~secret~Sweep',
      {
        mapping: {
          separator: '~',
          header_row: 2,
          columns: { Other: 'title', Notes: 'ignore' },
          statuses: { rejected: 'IN_PROGRESS', Nowhere: 'DONE' },
          sheet: 'Plan',
        },
      },
    );
    expect(tasks).toMatchObject([{ title: 'Sweep', description: '- Name: Ada' }]);
    expect(board.columns).toEqual([{ name: 'Rejected', status: 'IN_PROGRESS' }]);
    expect(report).toEqual([
      'file: mapping.sheet does not apply to a text file.',
      'file: These columns were left out: "Notes".',
      'file: mapping.statuses names no column with "Nowhere".',
      'row 1: It stands above the header, and was left out. It holds "Title", "Status", "Notes".',
    ]);
  });

  test.each([
    [
      { columns: { Nope: 'title' } },
      '400 mapping.columns names "Nope", which is no column. The columns are "Title".',
    ],
    [{ header_row: 9 }, '400 mapping.header_row names row 9, which is empty.'],
  ])('%j is refused', async (mapping, refusal) => {
    expect(await refusalOf('Title\nSweep', { mapping })).toBe(refusal);
  });
});

describe('a bad row is a problem, and the others are read', () => {
  test('unquoted commas', async () => {
    const { tasks, report } = await read(
      'Title,Status,Tags\nBuy milk, eggs,Done,\nSweep,Open,a,b\nDust,Open,',
    );
    expect(tasks).toMatchObject([
      { title: 'Buy milk, eggs', column: 'Done' },
      { labels: ['a', 'b'] },
      { title: 'Dust' },
    ]);
    expect(report).toEqual(
      [2, 3].map((row) => expect.stringContaining(`row ${row}: It has 4 cells and the header 3`)),
    );
    expect(await read('Title\nBuy milk, eggs,tea')).toMatchObject({
      titles: ['Buy milk, eggs,tea'],
      report: [],
    });
  });

  test('quotes that do not close', async () => {
    const { titles, report } = await read(
      'Title,Status\n"Big" sign,Open\n"Two\nlines",Open\n"Cut off,Done\nLast,Open',
    );
    expect(titles).toEqual(['"Big" sign', 'Two\nlines', '"Cut off', 'Last']);
    expect(report).toEqual(
      [2, 4].map((row) => expect.stringContaining(`row ${row}: A quote in it does not close`)),
    );
  });

  test('stray cells', async () => {
    const { tasks, report } = await read('Title,Status,,\nSweep,Open,,ask Bo\n,,,42');
    expect(tasks).toMatchObject([{ description: '- Column D: ask Bo' }]);
    expect(report).toEqual(['row 3: It has no title, and was left out. It holds "42".']);
  });
});

describe('workbooks', () => {
  const PLAN = [
    ['Title', 'Due', 'Estimate', 'Done'],
    ['Sweep', new Date('2027-04-03'), 1.125, true],
    [1984, new Date('2027-04-03T15:10:00Z'), 0.1 + 0.2, false],
  ];

  /** The workbook with its first sheet's XML edited. */
  async function edited(edit) {
    const parts = unzipSync(await workbook({ Plan: PLAN }));
    const name = 'xl/worksheets/sheet1.xml';
    return Buffer.from(zipSync({ ...parts, [name]: strToU8(edit(Buffer.from(parts[name]).toString())) }));
  }

  /** A small archive whose list of contents says that the sheet has this size. */
  async function claiming(size) {
    const file = await edited((xml) => xml + ' '.repeat(100_000));
    file.writeUInt32LE(size, file.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
    return file;
  }

  test('typed cells are read as they show', async () => {
    expect((await read(await workbook({ Plan: PLAN }))).tasks).toMatchObject([
      { deadline: '2027-04-03', effort: 1.125, column: 'Done' },
      { title: '1984', deadline: '2027-04-03T13:10:00.000Z', effort: 0.3, column: 'To do' },
    ]);
  });

  test('the sheets that were not read are named, and one can be chosen', async () => {
    const file = await workbook({ Later: [['Title'], ['Dust']], Plan: PLAN });
    expect(await read(file)).toMatchObject({
      mapping: { sheet: 'Plan' },
      table: { sheets: ['Later', 'Plan'] },
      report: [expect.stringContaining('Not read: "Later"')],
    });
    expect(await read(file, { mapping: { sheet: 'later' } })).toMatchObject({ titles: ['Dust'], report: [] });
    expect(await refusalOf(file, { mapping: { sheet: 'Other' } })).toBe(
      '400 mapping.sheet must be one of "Later", "Plan".',
    );
  });

  test('a cell that holds an error is reported', async () => {
    const file = await edited((xml) => xml.replace(/<c r="C2".*?<\/c>/, '<c r="C2" t="e"><v>#N/A</v></c>'));
    expect((await read(file)).report).toEqual([expect.stringMatching(/hold errors.*"C2"/)]);
  });

  test('one that unpacks past the limit, or past its own word, is refused', async () => {
    expect(await refusalOf(await claiming(201 * 2 ** 20))).toMatch(/^413 file unpacks to more than 200 MB/);
    expect(await refusalOf(await claiming(5000))).toMatch(
      /^400 file is a zip archive but no workbook, or a damaged one/,
    );
  });

  test('one far cell is refused before memory is spent on the empty ones', async () => {
    const file = await edited((xml) =>
      xml.replace('</sheetData>', '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'),
    );
    expect(await refusalOf(file)).toMatch(/^413 file spans more than 30,000,000 cells/);
  });
});
