import { Plus } from 'lucide-react';
import { navigate } from 'wouter/use-browser-location';
import { write } from '../api/client';
import { graphql } from '../../client/graphql';
import { useLive, useWorkspace } from '../live/workspace';
import { projectHref } from '../shell/addresses';
import { BASE_PATH } from '../shell/base-path';
import { DialogButton } from '../ui/dialog';
import { Check, Field, Form, type FormValues } from '../ui/form';

const CREATE_PROJECT = graphql(`
  mutation CreateProject($guildId: ID!, $input: ProjectCreateInput!) {
    projectCreate(guildId: $guildId, input: $input) {
      id
    }
  }
`);

export function NewProject({ iconOnly = true }) {
  const workspace = useWorkspace();
  const guild = useLive(workspace, () => workspace.guild);
  const mayShare = guild.myPermissions.includes('MANAGE_PROJECTS');
  const mayKeep = guild.myPermissions.includes('CREATE_PERSONAL_PROJECTS');
  if (!mayShare && !mayKeep) return null;

  async function create(values: FormValues, close: () => void) {
    const input = { name: values.text('name'), isPersonal: !mayShare || values.checked('personal') };
    const { projectCreate } = await write(CREATE_PROJECT, { guildId: guild.id, input });
    close();
    navigate(BASE_PATH + projectHref(guild.id, projectCreate.id));
  }

  return (
    <DialogButton iconOnly={iconOnly} icon={Plus} label="New project">
      {(close) => (
        <Form
          submit="Create project"
          draft={`new project ${guild.id}`}
          onSubmit={(values) => create(values, close)}
          onCancel={close}
        >
          <Field label="Name" name="name" required maxLength={200} />
          {mayKeep && (
            <Check
              name="personal"
              label="Personal: only you can see it"
              defaultChecked={!mayShare}
              disabled={!mayShare}
            />
          )}
        </Form>
      )}
    </DialogButton>
  );
}
