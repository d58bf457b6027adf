import { Pencil, Trash2 } from 'lucide-react';
import type { Workspace } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { useWorkspace } from '../../live/workspace';
import { ConfirmButton, DialogButton } from '../../ui/dialog';
import { Form, type FormValues } from '../../ui/form';
import { UPDATE_VIEW, type View } from './saved-views';
import { ViewFields } from './view-fields';

const DELETE = graphql(`
  mutation DeleteView($guildId: ID!, $id: ID!) {
    savedViewDelete(guildId: $guildId, id: $id)
  }
`);

export const mayChange = ({ shared, creatorId, projectId }: View, { guild, projects }: Workspace) =>
  !shared ||
  creatorId === guild.me.id ||
  !!projects.get(projectId ?? '')?.myPermissions.includes('MANAGE_PROJECTS');

/** Renames, shares and deletes a view, for those who may. */
export function ViewActions({ view, onDeleted }: { view: View; onDeleted?: () => void }) {
  const workspace = useWorkspace();
  const target = { guildId: workspace.guild.id, id: view.id };
  if (!mayChange(view, workspace)) return null;
  const save = (values: FormValues) =>
    write(UPDATE_VIEW, {
      ...target,
      input: values.onlyChanged({ name: values.text('name'), shared: values.checked('shared') }),
    });

  return (
    <>
      <DialogButton iconOnly icon={Pencil} label={`Edit ${view.name}`}>
        {(close) => (
          <Form
            submit="Save"
            draft={`view ${view.id}`}
            onCancel={close}
            onSubmit={(values) => save(values).then(close)}
          >
            <ViewFields view={view} project={workspace.projects.get(view.projectId ?? '')} />
          </Form>
        )}
      </DialogButton>
      <ConfirmButton
        iconOnly
        icon={Trash2}
        label={`Delete ${view.name}`}
        confirm="Delete"
        onConfirm={() => write(DELETE, target).then(onDeleted)}
      >
        {view.shared ? 'It goes for everyone. Its tasks stay.' : 'Its tasks stay.'}
      </ConfirmButton>
    </>
  );
}
