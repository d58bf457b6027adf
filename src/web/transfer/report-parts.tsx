const FORMATS: Record<string, string> = {
  trello: 'Trello export',
  jira: 'Jira export',
  linear: 'Linear export',
  asana: 'Asana export',
  github: 'GitHub issues',
  spreadsheet: 'Spreadsheet',
  'guildhall-csv': 'Guildhall tasks',
  guildhall: 'Guildhall archive',
};

export const formatName = (format: string) => FORMATS[format] ?? format;

const COUNTED = [
  'projects',
  'tasks',
  'comments',
  'subtasks',
  'labels',
  'milestones',
  'documents',
  'files',
] as const;

export const Counts = ({ of }: { of: Record<(typeof COUNTED)[number], number> }) => (
  <dl className="counts">
    {COUNTED.filter((kind) => of[kind] > (kind === 'projects' ? 1 : 0)).map((kind) => (
      <div key={kind}>
        <dt>{kind}</dt>
        <dd>{of[kind].toLocaleString('en')}</dd>
      </div>
    ))}
  </dl>
);

/** The API names an option as `mapping.header_row`, and the page by its label, “Header row”. */
export const inPageWords = (message: string) =>
  message.replace(
    /\bmapping\.([a-z])([a-z_]+)/g,
    (_, first: string, rest: string) => `“${first.toUpperCase()}${rest.replace('_', ' ')}”`,
  );

interface ProblemsProps {
  problems: { where: string; message: string }[];
  /** How many more there are. */
  unlisted: number;
}

export const Problems = ({ problems, unlisted }: ProblemsProps) => (
  <ul className="list problems" tabIndex={0} aria-label="Problems">
    {problems.map(({ where, message }, index) => (
      <li key={index}>
        <small dir="auto">{where === 'file' ? 'The file' : where}</small>
        <span className="grow">{inPageWords(message)}</span>
      </li>
    ))}
    {unlisted > 0 && <li className="muted">And {unlisted.toLocaleString('en')} more.</li>}
  </ul>
);

export const Progress = ({ label, share }: { label: string; share?: number }) => (
  <label className="progress">
    <small>{label}</small>
    <progress value={share} />
  </label>
);

/** Once a file is sent, nothing says how far the server has read it. */
export const Sending = ({ share }: { share: number }) =>
  share < 1 ? <Progress label="Sending the file" share={share} /> : <Progress label="Reading the file" />;
