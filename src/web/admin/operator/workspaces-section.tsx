import { Building2, Plus } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { graphql } from '../../../client/graphql';
import { type AccountProps, List, Row, Section } from '../../account/section';
import { write } from '../../api/client';
import { guildHref, placeHref } from '../../shell/addresses';
import { DialogButton } from '../../ui/dialog';
import { Field, Form, type FormValues, SelectField } from '../../ui/form';
import { Loaded } from '../../ui/states';
import { toast } from '../../ui/toasts';
import { useUsers } from './users';

const CREATE = graphql(`
  mutation CreateGuild($input: GuildCreateInput!) {
    guildCreate(input: $input) {
      id
    }
  }
`);

function NewWorkspace({ viewer, reloadViewer, close }: AccountProps & { close: () => void }) {
  const { reading, users } = useUsers();
  const [, navigate] = useLocation();

  async function create({ text }: FormValues) {
    const input = { name: text('name'), ownerId: text('ownerId') };
    const { guildCreate } = await write(CREATE, { input });
    await reloadViewer();
    close();
    if (input.ownerId === viewer.id) navigate(placeHref(guildCreate.id, 'start'));
    else toast(`${input.name} is made. Its owner finds it among their workspaces.`);
  }

  return (
    <Loaded of={reading}>
      {() => (
        <Form submit="Create workspace" draft="new workspace" onSubmit={create} onCancel={close}>
          <Field label="Name" name="name" required maxLength={200} autoFocus />
          <SelectField
            label="Owner"
            name="ownerId"
            defaultValue={viewer.id}
            hint="You can read only a workspace that you are a member of."
          >
            {users
              .filter(({ disabled }) => !disabled)
              .map(({ id, name, email }) => (
                <option key={id} value={id}>
                  {email ? `${name} (${email})` : name}
                </option>
              ))}
          </SelectField>
        </Form>
      )}
    </Loaded>
  );
}

export default function WorkspacesSection(props: AccountProps) {
  return (
    <Section
      title="Your workspaces"
      lead="Each has its own members, projects and settings. Those that you are not in are not listed."
      action={
        <DialogButton look="primary" icon={Plus} label="New workspace">
          {(close) => <NewWorkspace {...props} close={close} />}
        </DialogButton>
      }
    >
      <List empty="You are in no workspace yet.">
        {props.viewer.guilds.map(({ id, name }) => (
          <Row key={id} mark={<Building2 aria-hidden className="muted" />} name={name} facts={[id]}>
            <Link className="button plain" href={guildHref(id)} aria-label={`Open ${name}`}>
              Open
            </Link>
          </Row>
        ))}
      </List>
    </Section>
  );
}
