import '../account/account.css';
import './transfer.css';
import { useLocation, useParams } from 'wouter';
import { useWorkspace } from '../live/workspace';
import { importHref } from '../shell/addresses';
import { useHeading } from '../shell/frame';
import { Notice } from '../ui/states';
import { toast } from '../ui/toasts';
import { useChosenFile } from './chosen-file';
import { EarlierImports } from './earlier-imports';
import { Exports } from './exports';
import { FileDrop } from './file-drop';
import { FileReview } from './file-review';
import { useMayImport } from './import-offer';
import { ImportReport } from './import-report';

function NewImport() {
  const guildId = useWorkspace().guild.id;
  const [, navigate] = useLocation();
  const [file, chooseFile] = useChosenFile(guildId);

  /** A large file takes a while to send, and the person may have gone elsewhere. */
  function onStarted(id: string) {
    const showReport = () => navigate(importHref(guildId, id));
    if (location.pathname.endsWith(importHref(guildId))) showReport();
    else toast('The import has begun.', { action: { name: 'Show it', run: showReport } });
    chooseFile(undefined);
  }

  if (file) return <FileReview file={file} onCancel={() => chooseFile(undefined)} onStarted={onStarted} />;
  return (
    <>
      <FileDrop onFile={chooseFile} />
      <EarlierImports />
      <Exports />
    </>
  );
}

export default function ImportPage() {
  const { importId } = useParams();
  useHeading('Import and export', 'import');
  const mayImport = useMayImport();
  return (
    <div className="account transfer">
      {mayImport && (importId ? <ImportReport key={importId} id={importId} /> : <NewImport />)}
      {!mayImport && (
        <>
          <Notice>Importing needs the permission to manage projects. An admin can give it to you.</Notice>
          <Exports />
        </>
      )}
    </div>
  );
}
