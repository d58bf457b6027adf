import { FolderPlus, Upload } from 'lucide-react';
import { useRef } from 'react';
import { write } from '../../api/client';
import { useCommand } from '../../shell/commands';
import { Button } from '../../ui/button';
import { DialogButton } from '../../ui/dialog';
import { Field, Form } from '../../ui/form';
import { CREATE_FOLDER, type FolderId } from './entries';
import { uploadFiles } from './uploads';

export function FolderActions({ guildId, folderId }: { guildId: string; folderId: FolderId }) {
  const chooser = useRef<HTMLInputElement>(null);
  const choose = () => chooser.current?.click();
  useCommand({ name: 'Upload files', icon: Upload, key: 'u', run: choose });
  return (
    <>
      <DialogButton label="New folder" icon={FolderPlus}>
        {(close) => (
          <Form
            submit="Make the folder"
            draft={`new folder ${folderId ?? guildId}`}
            onCancel={close}
            onSubmit={({ text }) =>
              write(CREATE_FOLDER, { guildId, input: { name: text('name'), parentId: folderId } }).then(close)
            }
          >
            <Field label="Name" name="name" dir="auto" required maxLength={200} autoComplete="off" />
          </Form>
        )}
      </DialogButton>
      <Button look="primary" icon={Upload} onClick={choose}>
        Upload
      </Button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          uploadFiles({ guildId, folderId }, [...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}
