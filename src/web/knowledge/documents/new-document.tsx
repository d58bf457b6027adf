import { FilePlus2, Plus } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import type { Topic } from '../../../client';
import { useCommand } from '../../shell/commands';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Field, Form } from '../../ui/form';
import { useLibrary } from './library';
import { CREATE_DOCUMENT } from './operations';
import { PlaceField, placeFrom } from './place-field';

export function NewDocument({ topic }: { topic?: Topic }) {
  const { guild, can, projectsWith, documentHref, save } = useLibrary();
  const [, navigate] = useLocation();
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const mayWrite = topic
    ? can('MANAGE_DOCUMENTS', topic.projectId)
    : projectsWith('MANAGE_DOCUMENTS').length > 0;
  useCommand({ name: 'Write a document', icon: FilePlus2, key: 'c', run: () => setOpen(true) }, mayWrite);
  if (!mayWrite) return null;

  return (
    <>
      <Button look="primary" icon={Plus} onClick={() => setOpen(true)}>
        New document
      </Button>
      {isOpen && (
        <Dialog title="New document" onClose={close}>
          <Form
            submit="Start writing"
            draft={`new document ${topic?.id ?? guild.id}`}
            onCancel={close}
            onSubmit={async (values) => {
              const input = { title: values.text('title'), content: '', ...placeFrom(values) };
              const { documentCreate } = await save(CREATE_DOCUMENT, { input });
              navigate(`${documentHref(documentCreate.id)}?view=edit`);
            }}
          >
            <Field label="Title" name="title" dir="auto" required maxLength={200} autoComplete="off" />
            <PlaceField place={topic && { projectId: topic.projectId, topicId: topic.id }} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
