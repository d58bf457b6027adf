import { graphql } from '../../../client/graphql';
import { Row, Section, type WorkspaceProps } from '../../account/section';
import { write } from '../../api/client';
import { BASE_PATH } from '../../shell/base-path';
import { DialogButton } from '../../ui/dialog';
import { Form, type FormValues, SelectField } from '../../ui/form';
import { toast } from '../../ui/toasts';
import { TypedConfirmation } from '../typed-confirmation';
import { useSorted } from '../use-sorted';
import { UPDATE_GUILD } from './settings';

const DELETE = graphql(`
  mutation DeleteGuild($guildId: ID!, $confirmName: String!) {
    guildDelete(guildId: $guildId, confirmName: $confirmName)
  }
`);

/** Handing the workspace over, and deleting it. */
export function Ownership({ guild: { id: guildId, name, ownerId }, viewer }: WorkspaceProps) {
  const others = useSorted('members').filter(({ id }) => id !== ownerId);
  const isOwner = viewer.id === ownerId;
  if (!isOwner && !viewer.isOperator) return null;

  async function handOver({ text }: FormValues) {
    await write(UPDATE_GUILD, { guildId, input: { ownerId: text('ownerId') } });
    toast('The workspace has a new owner.');
  }
  const remove = () =>
    write(DELETE, { guildId, confirmName: name }).then(() => location.assign(`${BASE_PATH}/`));

  return (
    <Section title="Ownership">
      <ul className="list">
        {isOwner && others.length > 0 && (
          <Row
            name="Hand the workspace over"
            facts={['Its owner holds every permission, and cannot be removed.']}
          >
            <DialogButton label="Hand over" title={`Hand ${name} over?`}>
              {(close) => (
                <Form
                  submit="Make them the owner"
                  look="danger"
                  cancel="Go back"
                  onCancel={close}
                  onSubmit={(values) => handOver(values).then(close)}
                >
                  <p className="muted">
                    You stay a member, with only what is granted to you. Only the new owner can hand it back.
                  </p>
                  <SelectField label="New owner" name="ownerId" defaultValue="" required>
                    <option value="">Choose a member</option>
                    {others.map((member) => (
                      <option key={member.id} value={member.id}>
                        {member.name}
                      </option>
                    ))}
                  </SelectField>
                </Form>
              )}
            </DialogButton>
          </Row>
        )}
        <Row name="Delete the workspace" facts={['With all that it holds, for every member.']}>
          <DialogButton className="destructive" label="Delete" title={`Delete ${name}?`}>
            {(close) => (
              <TypedConfirmation {...{ name, close }} confirm="Delete workspace" onConfirm={remove}>
                Every project, task, document and file goes with it, and its bookings are called off. This
                cannot be undone, so export it first if you may need it.
              </TypedConfirmation>
            )}
          </DialogButton>
        </Row>
      </ul>
    </Section>
  );
}
