import { Download } from 'lucide-react';
import { graphql } from '../../client/graphql';
import { Row, Section } from '../account/section';
import { read } from '../api/client';
import { useAction } from '../api/use-action';
import { useWorkspace } from '../live/workspace';
import { Button } from '../ui/button';
import { Notice } from '../ui/states';

const LINK = graphql(`
  query ExportLink($guildId: ID!, $asArchive: Boolean!) {
    guild(id: $guildId) {
      export @include(if: $asArchive) {
        url
      }
      tasksExport @skip(if: $asArchive) {
        url
      }
    }
  }
`);

export function Exports() {
  const guildId = useWorkspace().guild.id;
  const { run, busy, error } = useAction();
  // A link lasts minutes, so it is asked for at the click.
  const download = (asArchive: boolean) =>
    run(async () => {
      const { guild } = await read(LINK, { guildId, asArchive });
      const file = guild?.export ?? guild?.tasksExport;
      if (file) location.assign(file.url);
    });
  return (
    <Section title="Export" lead="Each holds what you may see, and can be imported again.">
      <ul className="list">
        <Row name="Everything" facts={['One archive of projects, tasks, comments, documents and files']}>
          <Button icon={Download} busy={busy} onClick={() => download(true)}>
            Export
          </Button>
        </Row>
        <Row name="Tasks" facts={['A table for a spreadsheet, without comments']}>
          <Button icon={Download} busy={busy} onClick={() => download(false)}>
            Export as CSV
          </Button>
        </Row>
      </ul>
      {error && <Notice tone="danger">{error}</Notice>}
    </Section>
  );
}
