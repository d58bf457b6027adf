import { ChevronLeft, ChevronRight, Download } from 'lucide-react';
import { graphql } from '../../../client/graphql';
import { useRead } from '../../api/use-read';
import { useChangeCount, useWorkspace } from '../../live/workspace';
import { Button, IconButton } from '../../ui/button';
import { datesOf } from '../../ui/dates';
import { Dialog } from '../../ui/dialog';
import { Loaded, Notice } from '../../ui/states';
import { attempt } from '../parts';
import { download } from './entries';
import { sizeOf } from '../../ui/bytes';
import { FILE, isImage, isReleased, type StoredFile, useImageAddress } from './file-marks';

const ONE_FILE = graphql(
  `
    query OneFile($guildId: ID!, $id: ID!) {
      guild(id: $guildId) {
        file(id: $id) {
          ...StoredFile
        }
      }
    }
  `,
  [FILE],
);

const scanWords = ({ scanStatus, scanProblem, signature }: StoredFile) =>
  ({
    CLEAN: 'The virus scanner found nothing.',
    UNSCANNED: 'No virus scanner has seen it.',
    PENDING: `It can be downloaded once it has been scanned for viruses. ${scanProblem ?? ''}`,
    FAILED: `It could not be scanned, so it is held back. ${scanProblem ?? ''}`,
    INFECTED: `The virus scanner found ${signature ?? 'malware'} in it, so it is blocked.`,
  })[scanStatus];

function Details({ file }: { file: StoredFile }) {
  const { guild, members } = useWorkspace();
  const address = useImageAddress(file);
  return (
    <>
      {isImage(file) && address.src && <img alt={file.name} {...address} />}
      {!isReleased(file) && (
        <Notice tone={file.scanStatus === 'PENDING' ? 'info' : 'danger'}>{scanWords(file)}</Notice>
      )}
      <p className="muted">
        {sizeOf(file.size)}, {file.contentType}. Uploaded by{' '}
        {members.get(file.uploaderId)?.name ?? 'a former member'} on {datesOf(guild).full(file.createdAt)}.{' '}
        {isReleased(file) && scanWords(file)}
      </p>
    </>
  );
}

interface PreviewProps {
  id: string;
  /** The files of the list, in its order. */
  ids: string[];
  onOpen: (id?: string) => void;
}

export function Preview({ id, ids, onOpen }: PreviewProps) {
  const { guild } = useWorkspace();
  const reading = useRead(
    ONE_FILE,
    { guildId: guild.id, id },
    useChangeCount(({ entityId }) => entityId === id),
  );
  const file = reading.data?.guild?.file;
  const step = (by: number) => onOpen(ids.at((ids.indexOf(id) + by) % ids.length));
  return (
    <Dialog title={file?.name ?? 'File'} onClose={() => onOpen()}>
      <div className="stack file-preview">
        <Loaded of={reading}>
          {() => (file ? <Details key={file.id} file={file} /> : <p>This file was deleted.</p>)}
        </Loaded>
        <div className="row">
          {ids.length > 1 && (
            <>
              <IconButton repeats icon={ChevronLeft} label="Previous file" onClick={() => step(-1)} />
              <IconButton repeats icon={ChevronRight} label="Next file" onClick={() => step(1)} />
            </>
          )}
          <span className="grow" />
          {file && isReleased(file) && (
            <Button look="primary" icon={Download} onClick={() => attempt(download(guild.id, file.id))}>
              Download
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
