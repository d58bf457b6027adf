const LABELS = { Design: '#c026d3', Backend: '#6366f1', Bug: '#e5484d', Docs: '#0ea5e9', Growth: '#10a37f' };

const steps = (done, ...texts) => texts.map((text, index) => ({ text, done: index < done }));

/** A small team's board with a bit of everything on it. */
export async function sampleBoard(service) {
  const guild = await service.guild({ name: 'Product team' });
  const { owner, path, tasks } = guild;
  const [designer, engineer, writer] = await Promise.all(
    ['Designer', 'Engineer', 'Writer'].map((name) => guild.member({ name })),
  );
  const label = {};
  for (const [name, color] of Object.entries(LABELS))
    label[name] = (await owner.ok.post(`${path}/labels`, { name, color })).id;
  const { columns } = await owner.ok.put(`${path}/projects/${guild.project.id}`, {
    name: 'Spring release',
    columns: ['To do', 'In progress', 'In review', 'Done'],
  });

  const rows = [
    [0, 'Write the upgrade guide', ['Docs'], [writer], { deadline: '2027-01-29' }],
    [0, 'Let customers export invoices as CSV', ['Backend', 'Growth'], [engineer], { priority: 2 }],
    [
      0,
      'Empty states for the reports page',
      ['Design'],
      [designer],
      { subtasks: steps(0, 'Sketch', 'Copy', 'Build') },
    ],
    [0, 'Rotate the staging certificates', [], [], { deadline: '2027-02-01', repeat_at_day_of_month: 1 }],
    [0, 'Plan the launch newsletter', ['Growth'], [writer], { priority: 0 }],
    [
      1,
      'Checkout fails when a coupon has expired',
      ['Bug', 'Backend'],
      [engineer],
      { priority: 3, deadline: '2027-01-14' },
    ],
    [
      1,
      'Redesign the first-run tour',
      ['Design'],
      [designer, writer],
      {
        deadline: '2027-01-22',
        description:
          'Half of new users skip the tour at its second step. Cut it to three steps, each with one thing to do.',
        subtasks: steps(
          2,
          'Review session notes',
          'Sketch three steps',
          'Write the copy',
          'Try it with five users',
        ),
      },
    ],
    [
      1,
      'Move image resizing to a queue',
      ['Backend'],
      [engineer, owner],
      { subtasks: steps(1, 'Worker', 'Retries') },
    ],
    [2, 'Dark theme for the settings pages', ['Design'], [designer], { priority: 2, deadline: '2027-01-19' }],
    [
      2,
      'API reference for webhooks',
      ['Docs'],
      [writer, engineer],
      { subtasks: steps(3, 'Events', 'Signatures', 'Retries') },
    ],
    [3, 'Sign in with a mailed link', ['Backend'], [engineer], {}],
    [3, 'Fix the date picker on small screens', ['Bug'], [designer], {}],
    [3, 'Agree the scope of the release', [], [owner], {}],
  ];
  const made = [];
  for (const [column, text, labels, assignees, rest] of rows) {
    const references = {
      label_ids: labels.map((name) => label[name]),
      assigned_user_ids: assignees.map(({ id }) => id),
    };
    made.push(await guild.newTask({ text, column_id: columns[column].id, ...references, ...rest }));
  }
  const comment = (task, by, text) => by.ok.post(`${tasks}/${task.id}/comments`, { text });
  await comment(
    made[5],
    engineer,
    'It only happens when the coupon expires between the cart and the payment.',
  );
  await comment(made[6], designer, 'The sketches are ready. I dropped the step about integrations.');
  await comment(made[6], writer, 'Good call. I will have the copy by Tuesday.');
  return { ...guild, designer, engineer, writer, label, made };
}
