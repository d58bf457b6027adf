import { X } from 'lucide-react';
import { Button, IconButton } from '../../ui/button';
import { counted } from '../../ui/counted';
import { Stepwise } from '../parts';
import { sizeOf } from '../../ui/bytes';
import { cancelUpload, retryUpload, useUploads } from './uploads';

export function UploadList() {
  const uploads = useUploads();
  if (uploads.length === 0) return null;
  const left = uploads.filter(({ problem }) => !problem).length;
  return (
    <section className="uploads" aria-label="Uploads">
      <header className="row">
        <strong className="grow" role="status">
          {left > 0 ? `Uploading ${counted(left, 'file')}` : `${counted(uploads.length, 'upload')} failed`}
        </strong>
        {uploads.length > 1 && (
          <Button look="quiet" onClick={() => uploads.toReversed().forEach(cancelUpload)}>
            Cancel all
          </Button>
        )}
      </header>
      <Stepwise items={uploads}>
        {(shown) => (
          <ul>
            {shown.map((upload) => {
              const { key, file, share, problem } = upload;
              return (
                <li key={key}>
                  <div className="row">
                    <span className="clip grow">{file.name}</span>
                    {problem ? (
                      <Button onClick={() => retryUpload(upload)}>Try again</Button>
                    ) : (
                      <small>{sizeOf(file.size)}</small>
                    )}
                    <IconButton icon={X} label={`Cancel ${file.name}`} onClick={() => cancelUpload(upload)} />
                  </div>
                  {problem ? (
                    <p role="alert">{problem}</p>
                  ) : (
                    <progress aria-label={file.name} value={share ?? 0} />
                  )}
                </li>
              );
            })}
          </ul>
        )}
      </Stepwise>
    </section>
  );
}
