import { Upload } from 'lucide-react';
import { type DragEvent, useRef, useState } from 'react';
import { Section } from '../account/section';
import { Button } from '../ui/button';
import { Empty, Notice } from '../ui/states';

const MAX_MEGABYTES = 200;

const SOURCES = {
  Trello: 'the board’s JSON export',
  Jira: 'a CSV export with all fields',
  Linear: 'the CSV export',
  Asana: 'the project’s CSV export',
  GitHub: 'issues as JSON, from the API or from gh',
  Spreadsheets: 'CSV, TSV or xlsx',
  Guildhall: 'an archive or a CSV file from Export',
};

export function FileDrop({ onFile }: { onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const [isOver, setOver] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  function take([file, ...others]: File[]) {
    if (others.length > 0) setRefusal('Files are imported one at a time.');
    else if (file && file.size > MAX_MEGABYTES * 2 ** 20)
      setRefusal(`${file.name} is larger than ${MAX_MEGABYTES} MB. Export it in parts.`);
    else if (file) onFile(file);
  }

  const hover = (isNowOver: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setOver(isNowOver);
  };

  return (
    <Section
      title="Import"
      lead="You see what was recognised before anything is written, and can undo it afterwards."
    >
      <div
        className="file-drop"
        data-over={isOver || undefined}
        onDragOver={hover(true)}
        onDragLeave={hover(false)}
        onDrop={(event) => {
          hover(false)(event);
          take([...event.dataTransfer.files]);
        }}
      >
        <Empty icon={Upload} title="Drop a file here">
          <Button look="primary" onClick={() => input.current?.click()}>
            Choose a file
          </Button>
          <input ref={input} type="file" hidden onChange={({ target }) => take([...(target.files ?? [])])} />
        </Empty>
        <dl>
          {Object.entries(SOURCES).map(([source, file]) => (
            <div key={source}>
              <dt>{source}</dt>
              <dd>{file}</dd>
            </div>
          ))}
        </dl>
      </div>
      {refusal && <Notice tone="danger">{refusal}</Notice>}
    </Section>
  );
}
