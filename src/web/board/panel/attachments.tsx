import { Paperclip, Plus, Trash2 } from 'lucide-react';
import { useRef, useState } from 'react';
import { write } from '../../api/client';
import { messageOf } from '../../api/failures';
import { UnreachableError } from '../../../client/errors';
import { graphql } from '../../../client/graphql';
import { sendFile } from '../../api/send-file';
import { useWorkspace } from '../../live/workspace';
import { BASE_PATH } from '../../shell/base-path';
import { Button } from '../../ui/button';
import { sizeOf } from '../../ui/bytes';
import { ConfirmButton } from '../../ui/dialog';
import { toast } from '../../ui/toasts';
import { useBoard } from '../board-context';
import type { Details, DetailsProps } from './details';

const ATTACH = {
  tasks: graphql(`
    mutation AttachToTask($guildId: ID!, $ownerId: ID!, $file: Upload!) {
      file: taskAttachmentUpload(guildId: $guildId, taskId: $ownerId, file: $file) {
        id
      }
    }
  `),
  tickets: graphql(`
    mutation AttachToTicket($guildId: ID!, $ownerId: ID!, $file: Upload!) {
      file: ticketAttachmentUpload(guildId: $guildId, ticketId: $ownerId, file: $file) {
        id
      }
    }
  `),
};

const DELETE = graphql(`
  mutation DeleteAttachment($guildId: ID!, $taskId: ID!, $id: ID!) {
    taskAttachmentDelete(guildId: $guildId, taskId: $taskId, id: $id)
  }
`);

/** Why a file cannot be downloaded. */
const HELD_BACK = {
  PENDING: <span className="chip">Being scanned</span>,
  INFECTED: <span className="chip danger">Blocked: malware</span>,
  FAILED: <span className="chip warning">Could not be scanned</span>,
  CLEAN: null,
  UNSCANNED: null,
};

interface AttachedFilesProps {
  of: 'tasks' | 'tickets';
  ownerId: string;
  files: Details['attachments'];
  mayEdit: boolean;
  remove: (id: string) => Promise<unknown>;
  reload: () => Promise<void>;
}

export function AttachedFiles({ of, ownerId, files, mayEdit, remove, reload }: AttachedFilesProps) {
  const { guild } = useWorkspace();
  const chooser = useRef<HTMLInputElement>(null);
  const [sending, setSending] = useState<{ name: string; share: number }>();
  if (!mayEdit && files.length === 0) return null;

  // On this host the cookie counts, and unlike a signed address this one does not expire while the panel is open.
  const folder = `${BASE_PATH}/cdn/${of}/attachments/${encodeURIComponent(guild.id)}/${ownerId}`;

  async function attach(chosen: File[]) {
    for (const file of chosen) {
      const { name } = file;
      setSending({ name, share: 0 });
      const onProgress = (share: number) => setSending({ name, share });
      await sendFile(ATTACH[of], { guildId: guild.id, ownerId }, file, { onProgress }).catch(
        (error: unknown) => {
          const outcome = error instanceof UnreachableError ? 'may not have been' : 'was not';
          toast(`${name} ${outcome} attached. ${messageOf(error)}`, { failed: true });
        },
      );
      await reload();
    }
    setSending(undefined);
  }

  return (
    <section>
      <h3>Attachments</h3>
      <ul className="items">
        {files.map(({ id, name, size, scanStatus }) => (
          <li key={id}>
            <Paperclip aria-hidden className="muted" />
            {HELD_BACK[scanStatus] ? (
              <span className="grow clip">{name}</span>
            ) : (
              <a className="grow clip" href={`${folder}/${id}`} download>
                {name}
              </a>
            )}
            {HELD_BACK[scanStatus]}
            <small>{sizeOf(size)}</small>
            {mayEdit && (
              <ConfirmButton
                iconOnly
                icon={Trash2}
                label={`Delete ${name}`}
                confirm="Delete"
                onConfirm={() => remove(id).then(reload)}
              >
                This cannot be undone.
              </ConfirmButton>
            )}
          </li>
        ))}
        {sending && (
          <li>
            <Paperclip aria-hidden className="muted" />
            <span className="grow clip">{sending.name}</span>
            <progress aria-label="Uploading" value={sending.share} />
          </li>
        )}
      </ul>
      {mayEdit && (
        <Button
          look="quiet"
          className="add"
          icon={Plus}
          busy={!!sending}
          onClick={() => !sending && chooser.current?.click()}
        >
          Attach files
        </Button>
      )}
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void attach([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </section>
  );
}

export function Attachments({ details: task, reload }: DetailsProps) {
  const { guild, can } = useBoard();
  return (
    <AttachedFiles
      of="tasks"
      ownerId={task.id}
      files={task.attachments}
      mayEdit={can('EDIT_TASKS')}
      reload={reload}
      remove={(id) => write(DELETE, { guildId: guild.id, taskId: task.id, id })}
    />
  );
}
