import type { Document } from '../../../client';
import { graphql } from '../../../client/graphql';
import { read } from '../../api/client';
import { useRead } from '../../api/use-read';
import { LabelChip } from '../../board/marks';
import { useRecords } from '../../live/workspace';
import { CopyField } from '../../ui/copy-field';
import { Check, Form } from '../../ui/form';
import { Loaded } from '../../ui/states';
import { TEXTS } from './editing';
import { useLibrary } from './library';
import { CHANGE_DOCUMENT } from './operations';
import { PlaceField, placeFrom } from './place-field';

export interface DialogProps {
  document: Document;
  mayEdit: boolean;
  close: () => void;
}

const PUBLIC_URL = graphql(`
  query DocumentAddress($guildId: ID!, $id: ID!) {
    guild(id: $guildId) {
      document(id: $id) {
        publicUrl
      }
    }
  }
`);

export function Sharing({ document: { id, isPublic }, mayEdit }: DialogProps) {
  const { guild, save } = useLibrary();
  const address = useRead(PUBLIC_URL, { guildId: guild.id, id }, isPublic);
  const state = isPublic ? (
    <>
      <p className="muted">
        Anyone with this address can read the document and see its images, without signing in.
      </p>
      <Loaded of={address}>
        {({ guild }) =>
          guild?.document?.publicUrl && <CopyField label="Public address" value={guild.document.publicUrl} />
        }
      </Loaded>
    </>
  ) : (
    <p className="muted">
      Only members can read this. Publishing gives it an address at which anyone can, with each edit as it is
      saved. Its history stays private.
    </p>
  );
  if (!mayEdit) return <div className="stack">{state}</div>;
  return (
    <Form
      submit={isPublic ? 'Make it private' : 'Publish'}
      look={isPublic ? 'plain' : 'primary'}
      onSubmit={() => save(CHANGE_DOCUMENT, { id, input: { isPublic: !isPublic } })}
    >
      {state}
    </Form>
  );
}

export function MoveForm({ document, close }: DialogProps) {
  const { save } = useLibrary();
  return (
    <Form
      submit="Move"
      onCancel={close}
      onSubmit={(values) => save(CHANGE_DOCUMENT, { id: document.id, input: placeFrom(values) }).then(close)}
    >
      <PlaceField place={document} />
    </Form>
  );
}

export function LabelsForm({ document: { id, labelIds }, close }: DialogProps) {
  const { save } = useLibrary();
  const labels = useRecords('labels');
  if (labels.length === 0) return <p className="muted">This workspace has no labels yet.</p>;
  return (
    <Form
      submit="Save"
      onCancel={close}
      onSubmit={async ({ changed, checked }) => {
        const flipped = labels.map((label) => label.id).filter(changed);
        const input = {
          addLabelIds: flipped.filter(checked),
          removeLabelIds: flipped.filter((each) => !checked(each)),
        };
        await save(CHANGE_DOCUMENT, { id, input });
        close();
      }}
    >
      <div>
        {labels.map((label) => (
          <Check
            key={label.id}
            name={label.id}
            label={<LabelChip {...label} />}
            defaultChecked={labelIds.includes(label.id)}
          />
        ))}
      </div>
    </Form>
  );
}

export async function downloadMarkdown(guildId: string, id: string): Promise<void> {
  const stored = (await read(TEXTS, { guildId, id })).guild?.document;
  if (!stored) throw new Error('This document was deleted.');
  const href = URL.createObjectURL(new Blob([stored.content], { type: 'text/markdown' }));
  Object.assign(document.createElement('a'), { href, download: `${stored.title}.md` }).click();
  URL.revokeObjectURL(href);
}
