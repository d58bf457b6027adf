import {
  File as FileIcon,
  FileArchive,
  FileAudio,
  FileImage,
  FileSpreadsheet,
  FileText,
  FileVideo,
  type LucideIcon,
  ShieldCheck,
} from 'lucide-react';
import { useState } from 'react';
import { graphql, type ResultOf } from '../../../client/graphql';

export const FILE = graphql(`
  fragment StoredFile on File {
    id
    name
    size
    contentType
    createdAt
    uploaderId
    scanStatus
    scanProblem
    signature
    downloadUrl
  }
`);

export type StoredFile = ResultOf<typeof FILE>;

/** The service makes no small copies, so a list would fetch each of these whole. */
const MOST_THUMBNAIL_BYTES = 5_000_000;

const ICONS: [RegExp, LucideIcon][] = [
  [/^image\//, FileImage],
  [/^video\//, FileVideo],
  [/^audio\//, FileAudio],
  [/csv|spreadsheet|excel/, FileSpreadsheet],
  [/zip|tar|compressed/, FileArchive],
  [/^text\/|pdf|word/, FileText],
];

export const isReleased = ({ scanStatus }: StoredFile) =>
  scanStatus === 'CLEAN' || scanStatus === 'UNSCANNED';

export const isImage = (file: StoredFile) =>
  isReleased(file) && /^image\/(png|jpeg|gif|webp|avif|svg\+xml)$/.test(file.contentType);

/** Each read signs a new address. The first is kept, so that the image is fetched once, unless it has expired by then. */
export function useImageAddress({ downloadUrl }: StoredFile) {
  const [src, setSrc] = useState<string | undefined>(downloadUrl);
  return { src, onError: () => setSrc(src === downloadUrl ? undefined : downloadUrl) };
}

export function Thumbnail({ file }: { file: StoredFile }) {
  const address = useImageAddress(file);
  if (isImage(file) && file.size <= MOST_THUMBNAIL_BYTES && address.src)
    return <img className="thumbnail" alt="" loading="lazy" draggable={false} {...address} />;
  const Icon = ICONS.find(([pattern]) => pattern.test(file.contentType))?.[1] ?? FileIcon;
  return (
    <span className="thumbnail">
      <Icon aria-hidden />
    </span>
  );
}

const SCAN_CHIPS = {
  PENDING: <span className="chip">Being scanned</span>,
  INFECTED: <span className="chip danger">Blocked: malware</span>,
  FAILED: <span className="chip warning">Could not be scanned</span>,
  CLEAN: <ShieldCheck className="muted" role="img" aria-label="Scanned, and clean" />,
  UNSCANNED: null,
};

export const ScanChip = ({ file }: { file: StoredFile }) => SCAN_CHIPS[file.scanStatus];
