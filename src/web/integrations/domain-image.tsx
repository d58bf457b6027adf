import { Image } from 'lucide-react';
import { useRef, useState } from 'react';
import { graphql } from '../../client/graphql';
import { Row } from '../account/section';
import { write } from '../api/client';
import { useAction } from '../api/use-action';
import { sendFile } from '../api/send-file';
import { toastFailure } from '../live/toast-failure';
import { Button } from '../ui/button';
import { ConfirmButton } from '../ui/dialog';
import type { DomainProps } from './domain-form';

const UPLOAD = graphql(`
  mutation UploadPageAsset($guildId: ID!, $id: ID!, $assetType: PageAssetType!, $file: Upload!) {
    pageAssetUpload(guildId: $guildId, id: $id, assetType: $assetType, file: $file) {
      id
    }
  }
`);

const DELETE = graphql(`
  mutation DeletePageAsset($guildId: ID!, $id: ID!, $assetType: PageAssetType!) {
    pageAssetDelete(guildId: $guildId, id: $id, assetType: $assetType) {
      id
    }
  }
`);

interface DomainImageProps extends DomainProps {
  assetType: 'LOGO' | 'BACKGROUND';
  /** It grows when a scan ends, which is when an image that could not be fetched is worth another try. */
  revision: number;
}

export function DomainImage({ guildId, domain, reload, assetType, revision }: DomainImageProps) {
  const [name, url] = assetType === 'LOGO' ? ['Logo', domain.logoUrl] : ['Background', domain.backgroundUrl];
  const word = name.toLowerCase();
  const asset = { guildId, id: domain.id, assetType };
  const input = useRef<HTMLInputElement>(null);
  const { run, busy } = useAction();
  const [share, setShare] = useState(0);
  const [failedAt, setFailedAt] = useState<number>();
  const isHeld = !!url && failedAt === revision;

  function send(file: File) {
    setShare(0);
    run(() => sendFile(UPLOAD, asset, file, { onProgress: setShare }).then(reload, toastFailure));
  }

  const mark = (
    <span className="domain-image">
      {url && !isHeld ? (
        <img src={url} alt={`The ${word}`} onError={() => setFailedAt(revision)} />
      ) : (
        <Image aria-hidden />
      )}
    </span>
  );
  const note = isHeld
    ? 'It cannot be shown: it may be waiting for its virus scan, or blocked'
    : 'PNG, JPEG, WebP or GIF, up to 5 MB';
  return (
    <Row mark={mark} name={name} facts={[busy ? `Uploading, ${Math.round(100 * share)}%` : note]}>
      <input
        ref={input}
        type="file"
        aria-label={`${name} file`}
        accept="image/png,image/jpeg,image/webp,image/gif"
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) send(file);
          currentTarget.value = '';
        }}
      />
      <div className="row">
        <Button
          aria-label={`${url ? 'Replace' : 'Upload'} the ${word}`}
          busy={busy}
          onClick={() => busy || input.current?.click()}
        >
          {url ? 'Replace' : 'Upload'}
        </Button>
        {url && (
          <ConfirmButton
            label="Remove"
            aria-label={`Remove the ${word}`}
            title={`Remove the ${word}?`}
            confirm={`Remove ${word}`}
            onConfirm={() => write(DELETE, asset).then(reload)}
          >
            Its earlier versions go too.
          </ConfirmButton>
        )}
      </div>
    </Row>
  );
}
