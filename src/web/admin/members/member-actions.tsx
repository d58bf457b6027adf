import { LogOut, Pencil, UserRoundX } from 'lucide-react';
import type { Guild, Member } from '../../../client';
import { graphql } from '../../../client/graphql';
import { write } from '../../api/client';
import { BASE_PATH } from '../../shell/base-path';
import { Confirmation } from '../../ui/dialog';
import { Field, Form } from '../../ui/form';
import { RowMenu } from '../row-menu';
import { SET_MEMBER } from './use-memberships';

const REMOVE = graphql(`
  mutation RemoveMember($guildId: ID!, $id: ID!) {
    memberRemove(guildId: $guildId, id: $id)
  }
`);

interface MemberActionsProps {
  guild: Guild;
  member: Member;
  reload: () => Promise<unknown>;
}

export function MemberActions({ guild, member: { id, name, nickname }, reload }: MemberActionsProps) {
  const ref = { guildId: guild.id, id };
  const isMe = id === guild.me.id;
  const mayChange = isMe || guild.myPermissions.includes('MANAGE_MEMBERS');

  const rename = (close: () => void) => (
    <Form
      submit="Save name"
      draft={`nickname ${guild.id} ${id}`}
      onCancel={close}
      onSubmit={({ optional }) =>
        write(SET_MEMBER, { ...ref, input: { name: optional('name') ?? null } })
          .then(reload)
          .then(close)
      }
    >
      <Field
        label="Name in this workspace"
        name="name"
        defaultValue={nickname ?? ''}
        maxLength={200}
        hint="Leave it empty to use the account’s name."
      />
    </Form>
  );
  const remove = (close: () => void) => (
    <Confirmation confirm="Remove member" close={close} onConfirm={() => write(REMOVE, ref).then(reload)}>
      They lose their access, assignments and booking links. Their personal projects pass to the owner.
    </Confirmation>
  );
  const leave = (close: () => void) => (
    <Confirmation
      confirm="Leave workspace"
      close={close}
      onConfirm={() => write(REMOVE, ref).then(() => location.assign(`${BASE_PATH}/`))}
    >
      You lose your access, assignments and booking links, and your personal projects pass to the owner. To
      return you need an invitation.
    </Confirmation>
  );

  return (
    <RowMenu
      name={name}
      actions={[
        mayChange && { name: 'Rename', icon: Pencil, dialog: { title: `Rename ${name}`, content: rename } },
        mayChange &&
          id !== guild.ownerId &&
          (isMe
            ? {
                name: 'Leave',
                icon: LogOut,
                danger: true,
                dialog: { title: `Leave ${guild.name}?`, content: leave },
              }
            : {
                name: 'Remove',
                icon: UserRoundX,
                danger: true,
                dialog: { title: `Remove ${name}?`, content: remove },
              }),
      ]}
    />
  );
}
